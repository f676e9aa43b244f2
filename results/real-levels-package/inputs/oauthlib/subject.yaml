# oauthlib 4.0.1 (BSD). It is downloaded at run time.
source:
  pypi: oauthlib==4.0.1
  sha256: 3d73febdb6faa00f277c81fb04be7b7586fb96fc3b7f0b9c772dada69a25ede7
targets: [oauthlib]
tests:
  runner: pytest
  args: [tests]
requires:
  - pytest==9.0.2
  - pluggy==1.7.0
  - iniconfig==2.3.1
  - packaging==26.4
  - Pygments==2.21.1
  - blinker==1.9.0
  - cryptography==51.0.1
  - cffi==2.1.1
  - pycparser==3.12
  - PyJWT==2.15.1
