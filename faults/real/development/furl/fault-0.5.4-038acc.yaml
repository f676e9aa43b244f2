# Written by `regraft mine`.
id: "furl/fault-0.5.4-038acc"
subject: subject.yaml
edits:
  - {file: "furl/furl.py", line: 1206, to: 1208, delete: true}
mined:
  fixed_in: "0.5.4"
  checksums: {"furl/furl.py": "8dc121e95876"}
  failing:
    - "tests/test_furl.py::TestFragment::test_none"
