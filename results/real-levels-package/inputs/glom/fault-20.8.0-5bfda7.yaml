# Written by `regraft mine`.
id: "glom/fault-20.8.0-5bfda7"
subject: subject.yaml
edits:
  - {file: "glom/core.py", line: 1572, find: "Path(_t)", replace: "_t"}
  - {file: "glom/core.py", line: 1577, find: "Path(_t)", replace: "_t"}
  - {file: "glom/core.py", line: 1584, find: "Path(_t)", replace: "_t"}
mined:
  fixed_in: "20.8.0"
  checksums: {"glom/core.py": "e30a9e2807af"}
  failing:
    - "glom/test/test_error.py::test_pae_api"
