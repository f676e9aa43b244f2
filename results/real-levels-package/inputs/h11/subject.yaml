# h11 0.16.0 (MIT). It is downloaded at run time.
source:
  pypi: h11==0.16.0
  sha256: 4e35b956cf45792e4caa5885e69fba00bdbc6ffafbfa020300e549b208ee5ff1
targets: [h11]
tests:
  runner: pytest
  args: [h11/tests]
requires:
  - pytest==9.0.2
  - pluggy==1.7.0
  - iniconfig==2.3.1
  - packaging==26.4
  - Pygments==2.21.1
