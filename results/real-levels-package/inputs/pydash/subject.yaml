# pydash 8.1.0 (MIT). It is downloaded at run time.
source:
  pypi: pydash==8.1.0
  sha256: 30914c3e9d377ea2cd0d3c0a4f252889b08392f730a5eb4d117e5b598cdf1d52
targets: [src/pydash]
tests:
  runner: pytest
  args: [tests, --ignore=tests/pytest_mypy_testing, -o, addopts=]
requires:
  - pytest==9.0.2
  - pluggy==1.7.0
  - iniconfig==2.3.1
  - packaging==26.4
  - Pygments==2.21.1
  - typing_extensions==4.16.0
