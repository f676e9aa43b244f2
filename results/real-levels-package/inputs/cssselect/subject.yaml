# cssselect 1.6.0 (BSD). It is downloaded at run time.
source:
  pypi: cssselect==1.6.0
  sha256: 8c83a7139e97b93aa5ebdc0f46e785f7056a08a8bf201e597a6a2629d7eb11db
targets: [cssselect]
tests:
  runner: pytest
  args: [tests]
requires:
  - pytest==9.0.2
  - pluggy==1.7.0
  - iniconfig==2.3.1
  - packaging==26.4
  - Pygments==2.21.1
  - lxml==6.2.1
