# netaddr 1.3.0 (BSD). It is downloaded at run time.
source:
  pypi: netaddr==1.3.0
  sha256: 5c3c3d9895b551b763779ba7db7a03487dc1f8e3b385af819af341ae9ef6e48a
targets: [netaddr]
tests:
  runner: pytest
  args: [netaddr/tests]
requires:
  - pytest==9.0.2
  - pluggy==1.7.0
  - iniconfig==2.3.1
  - packaging==26.4
  - Pygments==2.21.1
