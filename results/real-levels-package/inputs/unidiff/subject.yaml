source: {pypi: unidiff==1.0.1, sha256: d9425bc516390c54743a1045b2c1c97f02d245a913a241dd499f958adb2df998}
targets: [unidiff]
tests: {runner: pytest, args: [tests]}
requires:
  - ["-r ../../requirements/docstring-parser.txt"]
  - ["-r ../../requirements/docstring-parser.txt"]
  - ["-r ../../requirements/docstring-parser.txt"]
  - ["-r ../../requirements/docstring-parser.txt"]
  - ["-r ../../requirements/docstring-parser.txt"]
