# Written by `regraft mine`.
id: "oauthlib/fault-4.0.0-411019"
subject: subject.yaml
edits:
  - {file: "oauthlib/common.py", line: 375, delete: true}
mined:
  fixed_in: "4.0.0"
  checksums: {"oauthlib/common.py": "cdceff9bdaf7"}
  failing:
    - "tests/test_common.py::RequestTest::test_resource_param_defaults_to_none"
