# Written by `regraft mine`.
id: "docstring-parser/fault-0.9.1-4b610a"
subject: subject.yaml
edits:
  - {file: "docstring_parser/google.py", line: 266, find: "*", replace: "+"}
mined:
  fixed_in: "0.9.1"
  checksums: {"docstring_parser/google.py": "a9e07820bf97"}
  failing:
    - "docstring_parser/tests/test_google.py::test_empty_example"
