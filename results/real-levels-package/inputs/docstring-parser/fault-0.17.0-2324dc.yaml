# Written by `regraft mine`.
id: "docstring-parser/fault-0.17.0-2324dc"
subject: subject.yaml
edits:
  - {file: "docstring_parser/google.py", line: 116, to: 121, delete: true}
mined:
  fixed_in: "0.17.0"
  checksums: {"docstring_parser/google.py": "a9e07820bf97"}
  failing:
    - "docstring_parser/tests/test_google.py::test_google_parser_multi_line_parameter_type"
