# Written by `regraft mine`.
id: "glom/fault-19.2.0-cc75d6"
subject: subject.yaml
edits:
  - {file: "glom/core.py", line: 1927, to: 1928, delete: true}
mined:
  fixed_in: "19.2.0"
  checksums: {"glom/core.py": "e30a9e2807af"}
  failing:
    - "glom/test/test_basic.py::test_spec_and_recursion"
    - "glom/test/test_path_and_t.py::test_t_dict_key"
