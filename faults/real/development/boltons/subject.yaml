# boltons 26.2.0 (BSD), https://github.com/mahmoud/boltons. It is downloaded at run time.
source:
  pypi: boltons==26.2.0
  sha256: d39cfd15c1a1c3bd4d705c82252fa9edb8e4f5e8cc039f8e39afac7b1b47e92c
targets: [boltons]
tests:
  runner: pytest
  args: [tests, --ignore=tests/test_socketutils.py, --ignore=tests/test_ecoutils.py]
requires:
  - pytest==9.0.2
  - pluggy==1.7.0
  - iniconfig==2.3.1
  - packaging==26.4
  - Pygments==2.21.1
