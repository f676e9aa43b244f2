source: {pypi: pydash==8.1.0, sha256: 30914c3e9d377ea2cd0d3c0a4f252889b08392f730a5eb4d117e5b598cdf1d52}
targets: [src/pydash]
tests: {runner: pytest, args: [tests, "--ignore=tests/pytest_mypy_testing", "-o", addopts=]}
requires:
  - ["-r ../../requirements/pydash.txt"]
  - ["-r ../../requirements/pydash.txt"]
  - ["-r ../../requirements/pydash.txt"]
  - ["-r ../../requirements/pydash.txt"]
  - ["-r ../../requirements/pydash.txt"]
  - ["-r ../../requirements/pydash.txt"]
