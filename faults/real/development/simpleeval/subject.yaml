# simpleeval 1.0.8 (MIT). It is downloaded at run time.
source:
  pypi: simpleeval==1.0.8
  sha256: b417f869c11f2de034eb919820a825f35d12ce99f63a43971947ce73679eb9ba
targets: [simpleeval.py]
tests:
  runner: pytest
  args: [tests]
requires:
  - pytest==9.0.2
  - pluggy==1.7.0
  - iniconfig==2.3.1
  - packaging==26.4
  - Pygments==2.21.1
