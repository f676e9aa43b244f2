# pathspec 1.1.1 (MPL 2.0). It is downloaded at run time.
source:
  pypi: pathspec==1.1.1
  sha256: 17db5ecd524104a120e173814c90367a96a98d07c45b2e10c2f3919fff91bf5a
targets: [pathspec]
tests:
  runner: pytest
  args: [tests]
requires:
  - pytest==9.0.2
  - pluggy==1.7.0
  - iniconfig==2.3.1
  - packaging==26.4
  - Pygments==2.21.1
