# furl 2.1.4 (Unlicense). It is downloaded at run time.
source:
  pypi: furl==2.1.4
  sha256: 877657501266c929269739fb5f5980534a41abd6bbabcb367c136d1d3b2a6015
targets: [furl]
tests:
  runner: pytest
  args: [tests]
requires:
  - pytest==9.0.2
  - pluggy==1.7.0
  - iniconfig==2.3.1
  - packaging==26.4
  - Pygments==2.21.1
  - orderedmultidict==1.0.2
  - six==1.17.0
