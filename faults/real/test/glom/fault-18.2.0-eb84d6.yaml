# Written by `regraft mine`.
id: "glom/fault-18.2.0-eb84d6"
subject: subject.yaml
edits:
  - {file: "glom/core.py", line: 903, to: 905, delete: true}
mined:
  fixed_in: "18.2.0"
  checksums: {"glom/core.py": "e30a9e2807af"}
  failing:
    - "glom/test/test_basic.py::test_coalesce"
    - "glom/test/test_error.py::test_all_public_errors"
    - "glom/test/test_error.py::test_coalesce_stack"
