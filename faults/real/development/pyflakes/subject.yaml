# pyflakes 4.1.0 (MIT), https://github.com/PyCQA/pyflakes. It is downloaded at run time.
source:
  pypi: pyflakes==4.1.0
  sha256: 592beb57058eb82eb190fb7514f2081c555c51000b029ff71286a681e6cf2f83
targets: [pyflakes]
tests:
  runner: pytest
  args: [pyflakes/test]
requires:
  - pytest==9.0.2
  - pluggy==1.7.0
  - iniconfig==2.3.1
  - packaging==26.4
  - Pygments==2.21.1
