# parso 0.8.7 (MIT). It is downloaded at run time.
source:
  pypi: parso==0.8.7
  sha256: eaaac4c9fdd5e9e8852dc778d2d7405897ec510f2a298071453e5e3a07914bb1
targets: [parso]
tests:
  runner: pytest
  args: [test]
requires:
  - pytest==9.0.2
  - pluggy==1.7.0
  - iniconfig==2.3.1
  - packaging==26.4
  - Pygments==2.21.1
