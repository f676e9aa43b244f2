# pyasn1 0.6.5 (BSD). It is downloaded at run time.
source:
  pypi: pyasn1==0.6.5
  sha256: 6b11616a6bcf3a40e635f082bb232fa57b5e0dd7f517bd7ddd69ec3794508a47
targets: [pyasn1]
tests:
  runner: pytest
  args: [tests]
requires:
  - pytest==9.0.2
  - pluggy==1.7.0
  - iniconfig==2.3.1
  - packaging==26.4
  - Pygments==2.21.1
