# Written by `regraft mine`.
id: "parso/fault-0.7.0-c5548c"
subject: subject.yaml
edits:
  - {file: "parso/python/diff.py", line: 158, to: 166, delete: true}
mined:
  fixed_in: "0.7.0"
  checksums: {"parso/python/diff.py": "fbc121207d17"}
  failing:
    - "test/test_diff_parser.py::test_backslash_with_imports"
