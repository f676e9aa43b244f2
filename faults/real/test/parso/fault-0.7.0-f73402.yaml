# Written by `regraft mine`.
id: "parso/fault-0.7.0-f73402"
subject: subject.yaml
edits:
  - {file: "parso/python/diff.py", line: 109, to: 112, delete: true}
mined:
  fixed_in: "0.7.0"
  checksums: {"parso/python/diff.py": "fbc121207d17"}
  failing:
    - "test/test_diff_parser.py::test_byte_order_mark2"
