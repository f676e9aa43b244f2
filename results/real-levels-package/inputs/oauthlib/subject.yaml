source: {pypi: oauthlib==4.0.1, sha256: 3d73febdb6faa00f277c81fb04be7b7586fb96fc3b7f0b9c772dada69a25ede7}
targets: [oauthlib]
tests: {runner: pytest, args: [tests]}
requires:
  - ["-r ../../requirements/oauthlib.txt"]
  - ["-r ../../requirements/oauthlib.txt"]
  - ["-r ../../requirements/oauthlib.txt"]
  - ["-r ../../requirements/oauthlib.txt"]
  - ["-r ../../requirements/oauthlib.txt"]
  - ["-r ../../requirements/oauthlib.txt"]
  - ["-r ../../requirements/oauthlib.txt"]
  - ["-r ../../requirements/oauthlib.txt"]
  - ["-r ../../requirements/oauthlib.txt"]
  - ["-r ../../requirements/oauthlib.txt"]
