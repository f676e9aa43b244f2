# Written by `regraft mine`.
id: "pydash/fault-7.0.0-ac70a3"
subject: subject.yaml
edits:
  - {file: "src/pydash/utilities.py", line: 75, find: "-?", replace: ""}
mined:
  fixed_in: "7.0.0"
  checksums: {"src/pydash/utilities.py": "682107cd756a"}
  failing:
    - "tests/test_objects.py::test_get"
    - "tests/test_utilities.py::test_to_path"
