# Written by `regraft mine`.
id: "bleach/fault-2.1-482d49"
subject: subject.yaml
edits:
  - {file: "bleach/callbacks.py", line: 24, to: 27, delete: true}
mined:
  fixed_in: "2.1"
  checksums: {"bleach/callbacks.py": "deb74cfada8f"}
  failing:
    - "tests/test_callbacks.py::TestTargetBlankCallback::test_empty"
