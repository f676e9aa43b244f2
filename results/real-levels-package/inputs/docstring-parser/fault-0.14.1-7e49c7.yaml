# Written by `regraft mine`.
id: "docstring-parser/fault-0.14.1-7e49c7"
subject: subject.yaml
edits:
  - {file: "docstring_parser/parser.py", line: 45, find: "not rets", replace: "exc is not None"}
mined:
  fixed_in: "0.14.1"
  checksums: {"docstring_parser/parser.py": "e86d18af74f7"}
  failing:
    - "docstring_parser/tests/test_parser.py::test_autodetection_error_detection"
