# Written by `regraft mine`.
id: "docstring-parser/fault-0.6.1-b1e724"
subject: subject.yaml
edits:
  - {file: "docstring_parser/google.py", line: 162, find: "[:-10", replace: ".rsplit(\",\")[0"}
mined:
  fixed_in: "0.6.1"
  checksums: {"docstring_parser/google.py": "a9e07820bf97"}
  failing:
    - "docstring_parser/tests/test_google.py::test_default_args"
