source: {pypi: rfc3986==2.0.0, sha256: 97aacf9dbd4bfd829baad6e6309fa6573aaf1be3f6fa735c8ab05e46cecb261c}
targets: [src/rfc3986]
tests: {runner: pytest, args: [tests]}
requires:
  - ["-r ../../requirements/docstring-parser.txt"]
  - ["-r ../../requirements/docstring-parser.txt"]
  - ["-r ../../requirements/docstring-parser.txt"]
  - ["-r ../../requirements/docstring-parser.txt"]
  - ["-r ../../requirements/docstring-parser.txt"]
