# Written by `regraft mine`.
id: "furl/fault-0.5.1-8ee5ac"
subject: subject.yaml
edits:
  - {file: "furl/furl.py", line: 698, to: 700, replace: {from: {pypi: "furl==0.4.95", sha256: 426c5b726c6a994b66cc789ab98ddf6e2ad36c72577a59fe861049d9b574f2e5}, file: "furl/furl.py", line: 279, to: 282}}
mined:
  fixed_in: "0.5.1"
  checksums: {"furl/furl.py": "8dc121e95876"}
  failing:
    - "tests/test_furl.py::TestPath::test_encoding"
