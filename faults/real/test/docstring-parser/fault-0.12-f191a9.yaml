# Written by `regraft mine`.
id: "docstring-parser/fault-0.12-f191a9"
subject: subject.yaml
edits:
  - {file: "docstring_parser/epydoc.py", line: 173, find: ".get(\"description\")", replace: "[\"description\"]"}
  - {file: "docstring_parser/epydoc.py", line: 184, find: ".get(\"description\")", replace: "[\"description\"]"}
mined:
  fixed_in: "0.12"
  checksums: {"docstring_parser/epydoc.py": "eda18af2bc70"}
  failing:
    - "docstring_parser/tests/test_epydoc.py::test_short_rtype"
