# Written by `regraft mine`.
id: "parso/fault-0.7.0-629223"
subject: subject.yaml
edits:
  - {file: "parso/python/parser.py", line: 120, to: 121, replace: "                 or token.type == DEDENT and '\\n' not in last_leaf.value\n                 and '\\r' not in last_leaf.value):"}
mined:
  fixed_in: "0.7.0"
  checksums: {"parso/python/parser.py": "66e738384b4c"}
  failing:
    - "test/test_diff_parser.py::test_weird_ending"
