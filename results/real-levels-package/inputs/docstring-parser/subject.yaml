source: {pypi: docstring-parser==0.18.0, sha256: 292510982205c12b1248696f44959db3cdd1740237a968ea1e2e7a900eeb2015}
targets: [docstring_parser]
tests: {runner: pytest, args: [docstring_parser/tests]}
requires:
  - ["-r ../../requirements/docstring-parser.txt"]
  - ["-r ../../requirements/docstring-parser.txt"]
  - ["-r ../../requirements/docstring-parser.txt"]
  - ["-r ../../requirements/docstring-parser.txt"]
  - ["-r ../../requirements/docstring-parser.txt"]
