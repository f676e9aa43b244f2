source: {pypi: cssselect==1.6.0, sha256: 8c83a7139e97b93aa5ebdc0f46e785f7056a08a8bf201e597a6a2629d7eb11db}
targets: [cssselect]
tests: {runner: pytest, args: [tests]}
requires:
  - ["-r ../../requirements/cssselect.txt"]
  - ["-r ../../requirements/cssselect.txt"]
  - ["-r ../../requirements/cssselect.txt"]
  - ["-r ../../requirements/cssselect.txt"]
  - ["-r ../../requirements/cssselect.txt"]
  - ["-r ../../requirements/cssselect.txt"]
