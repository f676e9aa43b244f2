# tabulate 0.10.0 (MIT), https://github.com/astanin/python-tabulate. It is downloaded at run time.
source:
  pypi: tabulate==0.10.0
  sha256: e2cfde8f79420f6deeffdeda9aaec3b6bc5abce947655d17ac662b126e48a60d
targets: [tabulate]
tests:
  runner: pytest
  args: [test]
requires:
  - pytest==9.0.2
  - pluggy==1.7.0
  - iniconfig==2.3.1
  - packaging==26.4
  - Pygments==2.21.1
  - wcwidth==0.9.6
