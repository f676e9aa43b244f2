source: {pypi: h11==0.16.0, sha256: 4e35b956cf45792e4caa5885e69fba00bdbc6ffafbfa020300e549b208ee5ff1}
targets: [h11]
tests: {runner: pytest, args: [h11/tests]}
requires:
  - ["-r ../../requirements/docstring-parser.txt"]
  - ["-r ../../requirements/docstring-parser.txt"]
  - ["-r ../../requirements/docstring-parser.txt"]
  - ["-r ../../requirements/docstring-parser.txt"]
  - ["-r ../../requirements/docstring-parser.txt"]
