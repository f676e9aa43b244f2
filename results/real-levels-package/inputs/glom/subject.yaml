# glom 25.12.0 (BSD). It is downloaded at run time.
source:
  pypi: glom==25.12.0
  sha256: 1ae7da88be3693df40ad27bdf57a765a55c075c86c971bcddd67927403eb0069
targets: [glom]
tests:
  runner: pytest
  args: [glom/test, --deselect=glom/test/test_cli.py::test_main]
requires:
  - pytest==9.0.2
  - pluggy==1.7.0
  - iniconfig==2.3.1
  - packaging==26.4
  - Pygments==2.21.1
  - attrs==26.1.0
  - boltons==26.2.0
  - face==26.0.1
  - PyYAML==6.0.5
