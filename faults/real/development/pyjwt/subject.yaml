# pyjwt 2.15.1 (MIT). It is downloaded at run time.
source:
  pypi: pyjwt==2.15.1
  sha256: 4f259e80cdfb6b3fc18a7de51fd1ef9ec79652f25019bae68975ca2468a34df8
targets: [jwt]
tests:
  runner: pytest
  args: [tests]
requires:
  - pytest==9.0.2
  - pluggy==1.7.0
  - iniconfig==2.3.1
  - packaging==26.4
  - Pygments==2.21.1
  - cryptography==51.0.1
  - cffi==2.1.1
  - pycparser==3.12
