# Written by `regraft mine`.
id: "furl/fault-0.5.4-241fd8"
subject: subject.yaml
edits:
  - {file: "furl/furl.py", line: 1399, to: 1400, delete: true}
mined:
  fixed_in: "0.5.4"
  checksums: {"furl/furl.py": "8dc121e95876"}
  failing:
    - "tests/test_furl.py::TestFurl::test_none"
