# webob 1.8.11 (MIT). It is downloaded at run time.
source:
  pypi: webob==1.8.11
  sha256: aa8c27231070b135c025e567a9cd7eda03f4df71352ffaac740cb6a75f0f81a5
targets: [src/webob]
tests:
  runner: pytest
  args: [tests, --ignore=tests/test_in_wsgiref.py, --ignore=tests/test_client_functional.py]
requires:
  - pytest==9.0.2
  - pluggy==1.7.0
  - iniconfig==2.3.1
  - packaging==26.4
  - Pygments==2.21.1
