# Written by `regraft mine`.
id: "glom/fault-23.3.0-65c6f0"
subject: subject.yaml
edits:
  - {file: "glom/core.py", line: 1910, insert_after: "        if PY2:\n            ret.sort()"}
mined:
  fixed_in: "23.3.0"
  checksums: {"glom/core.py": "e30a9e2807af"}
  failing:
    - "glom/test/test_path_and_t.py::test_path_star"
