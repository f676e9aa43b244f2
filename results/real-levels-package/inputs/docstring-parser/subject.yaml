# docstring-parser 0.18.0 (MIT). It is downloaded at run time.
source:
  pypi: docstring-parser==0.18.0
  sha256: 292510982205c12b1248696f44959db3cdd1740237a968ea1e2e7a900eeb2015
targets: [docstring_parser]
tests:
  runner: pytest
  args: [docstring_parser/tests]
requires:
  - pytest==9.0.2
  - pluggy==1.7.0
  - iniconfig==2.3.1
  - packaging==26.4
  - Pygments==2.21.1
