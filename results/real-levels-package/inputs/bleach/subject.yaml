# bleach 6.4.0 (Apache 2.0). It is downloaded at run time.
source:
  pypi: bleach==6.4.0
  sha256: 4202482733d85cedd04e59fcb2f89f4e4c7c385a78d3c3c23c30446843a37452
targets: ["bleach/*.py"]
tests:
  runner: pytest
  args: [tests]
requires:
  - pytest==9.0.2
  - pluggy==1.7.0
  - iniconfig==2.3.1
  - packaging==26.4
  - Pygments==2.21.1
  - webencodings==0.6.1
