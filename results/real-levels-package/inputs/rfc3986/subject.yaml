# rfc3986 2.0.0 (Apache 2.0). It is downloaded at run time.
source:
  pypi: rfc3986==2.0.0
  sha256: 97aacf9dbd4bfd829baad6e6309fa6573aaf1be3f6fa735c8ab05e46cecb261c
targets: [src/rfc3986]
tests:
  runner: pytest
  args: [tests]
requires:
  - pytest==9.0.2
  - pluggy==1.7.0
  - iniconfig==2.3.1
  - packaging==26.4
  - Pygments==2.21.1
