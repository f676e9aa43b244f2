# mako 1.4.3 (MIT). It is downloaded at run time.
source:
  pypi: mako==1.4.3
  sha256: cd6537fe88d5fec315c55c2f8529bc4ce7a9a352ad7db3eeaa6a66e2dd4ec37a
targets: ["mako/*.py", mako/ext]
tests:
  runner: pytest
  args: [test]
requires:
  - pytest==9.0.2
  - pluggy==1.7.0
  - iniconfig==2.3.1
  - packaging==26.4
  - Pygments==2.21.1
  - MarkupSafe==3.0.4
