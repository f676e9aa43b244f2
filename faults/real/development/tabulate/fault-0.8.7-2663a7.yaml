# Written by `regraft mine`.
id: "tabulate/fault-0.8.7-2663a7"
subject: subject.yaml
edits:
  - {file: "tabulate/__init__.py", line: 153, to: 154, delete: true}
mined:
  fixed_in: "0.8.7"
  checksums: {"tabulate/__init__.py": "9050f8b25c2e"}
  failing:
    - "test/test_regression.py::test_empty_pipe_table_with_columns"
