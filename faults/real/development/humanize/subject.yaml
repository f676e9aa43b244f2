# humanize 4.17.0 (MIT), https://github.com/python-humanize/humanize. It is downloaded at run time.
source:
  pypi: humanize==4.17.0
  sha256: 1d6a36c453dbfbb3f0b34601d2e0b4ce5d48d780305cd45714843f0068fde6ac
targets: [src/humanize]
tests:
  runner: pytest
  args: [tests, --ignore=tests/test_benchmarks.py]
requires:
  - pytest==9.0.2
  - pluggy==1.7.0
  - iniconfig==2.3.1
  - packaging==26.4
  - Pygments==2.21.1
  - freezegun==1.5.5
  - python-dateutil==4.0.0
  - tzdata==2026.6
