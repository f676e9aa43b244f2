# pyhocon 0.3.63 (Apache 2.0). It is downloaded at run time.
source:
  pypi: pyhocon==0.3.63
  sha256: 7c98db21453c0390c6cedc376576fee4e0a153da5f2201bc681cf886820f4a7c
targets: [pyhocon]
tests:
  runner: pytest
  args: [tests]
requires:
  - pytest==9.0.2
  - pluggy==1.7.0
  - iniconfig==2.3.1
  - packaging==26.4
  - Pygments==2.21.1
  - mock==5.2.0
  - pyparsing==3.3.4
  - python-dateutil==4.0.0
  - tzdata==2026.6
