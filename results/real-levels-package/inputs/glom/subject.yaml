source: {pypi: glom==25.12.0, sha256: 1ae7da88be3693df40ad27bdf57a765a55c075c86c971bcddd67927403eb0069}
targets: [glom]
tests: {runner: pytest, args: [glom/test, "--deselect=glom/test/test_cli.py::test_main"]}
requires:
  - ["-r ../../requirements/glom.txt"]
  - ["-r ../../requirements/glom.txt"]
  - ["-r ../../requirements/glom.txt"]
  - ["-r ../../requirements/glom.txt"]
  - ["-r ../../requirements/glom.txt"]
  - ["-r ../../requirements/glom.txt"]
  - ["-r ../../requirements/glom.txt"]
  - ["-r ../../requirements/glom.txt"]
  - ["-r ../../requirements/glom.txt"]
