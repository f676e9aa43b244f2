# Written by `regraft mine`.
id: "glom/fault-23.1.0-59f791"
subject: subject.yaml
edits:
  - {file: "glom/core.py", line: 49, find: "True", replace: "False"}
mined:
  fixed_in: "23.1.0"
  checksums: {"glom/core.py": "e30a9e2807af"}
  failing:
    - "glom/test/test_mutation.py::test_star_broadcast"
    - "glom/test/test_path_and_t.py::test_path_star"
    - "glom/test/test_path_and_t.py::test_star_broadcast"
    - "glom/test/test_path_and_t.py::test_star_warning"
