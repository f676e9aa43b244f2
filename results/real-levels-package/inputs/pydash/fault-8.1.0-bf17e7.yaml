# Written by `regraft mine`.
id: "pydash/fault-8.1.0-bf17e7"
subject: subject.yaml
edits:
  - {file: "src/pydash/arrays.py", line: 1086, find: " >= 0", replace: ""}
mined:
  fixed_in: "8.1.0"
  checksums: {"src/pydash/arrays.py": "392596822b98"}
  failing:
    - "tests/test_arrays.py::test_last_index_of"
