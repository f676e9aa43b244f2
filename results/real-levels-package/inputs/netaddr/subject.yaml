source: {pypi: netaddr==1.3.0, sha256: 5c3c3d9895b551b763779ba7db7a03487dc1f8e3b385af819af341ae9ef6e48a}
targets: [netaddr]
tests: {runner: pytest, args: [netaddr/tests]}
requires:
  - ["-r ../../requirements/docstring-parser.txt"]
  - ["-r ../../requirements/docstring-parser.txt"]
  - ["-r ../../requirements/docstring-parser.txt"]
  - ["-r ../../requirements/docstring-parser.txt"]
  - ["-r ../../requirements/docstring-parser.txt"]
