# Written by `regraft mine`.
id: "docstring-parser/fault-0.6-793897"
subject: subject.yaml
edits:
  - {file: "docstring_parser/common.py", line: 6, to: 14, replace: "PARAM_KEYWORDS = {\"param\", \"parameter\", \"arg\", \"argument\", \"key\", \"keyword\"}"}
mined:
  fixed_in: "0.6"
  checksums: {"docstring_parser/common.py": "34f8fe715bc2"}
  failing:
    - "docstring_parser/tests/test_google.py::test_attributes"
