# semver 3.2.2 (BSD), https://github.com/python-semver/python-semver. It is downloaded at run time.
source:
  pypi: semver==3.2.2
  sha256: ac792a1e542488942e6f13c86a5357c32aa2563a7c5f40b05fd5ff6ef6049dc1
targets: [src/semver]
tests:
  runner: pytest
  args: [tests]
requires:
  - pytest==9.0.2
  - pluggy==1.7.0
  - iniconfig==2.3.1
  - packaging==26.4
  - Pygments==2.21.1
  - pytest-cov==7.1.0
  - coverage==7.18.0
