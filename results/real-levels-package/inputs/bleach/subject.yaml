source: {pypi: bleach==6.4.0, sha256: 4202482733d85cedd04e59fcb2f89f4e4c7c385a78d3c3c23c30446843a37452}
targets: ["bleach/*.py"]
tests: {runner: pytest, args: [tests]}
requires:
  - ["-r ../../requirements/bleach.txt"]
  - ["-r ../../requirements/bleach.txt"]
  - ["-r ../../requirements/bleach.txt"]
  - ["-r ../../requirements/bleach.txt"]
  - ["-r ../../requirements/bleach.txt"]
  - ["-r ../../requirements/bleach.txt"]
