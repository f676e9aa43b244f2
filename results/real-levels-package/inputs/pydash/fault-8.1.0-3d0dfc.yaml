# Written by `regraft mine`.
id: "pydash/fault-8.1.0-3d0dfc"
subject: subject.yaml
edits:
  - {file: "src/pydash/arrays.py", line: 130, to: 132, delete: true}
mined:
  fixed_in: "8.1.0"
  checksums: {"src/pydash/arrays.py": "392596822b98"}
  failing:
    - "tests/test_arrays.py::test_chunk"
