# unidiff 1.0.1 (MIT). It is downloaded at run time.
source:
  pypi: unidiff==1.0.1
  sha256: d9425bc516390c54743a1045b2c1c97f02d245a913a241dd499f958adb2df998
targets: [unidiff]
tests:
  runner: pytest
  args: [tests]
requires:
  - pytest==9.0.2
  - pluggy==1.7.0
  - iniconfig==2.3.1
  - packaging==26.4
  - Pygments==2.21.1
