source: {pypi: mako==1.4.3, sha256: cd6537fe88d5fec315c55c2f8529bc4ce7a9a352ad7db3eeaa6a66e2dd4ec37a}
targets: ["mako/*.py", mako/ext]
tests: {runner: pytest, args: [test]}
requires:
  - ["-r ../../requirements/mako.txt"]
  - ["-r ../../requirements/mako.txt"]
  - ["-r ../../requirements/mako.txt"]
  - ["-r ../../requirements/mako.txt"]
  - ["-r ../../requirements/mako.txt"]
  - ["-r ../../requirements/mako.txt"]
