# Written by `regraft mine`.
id: "pyhocon/fault-0.3.47-f501b6"
subject: subject.yaml
edits:
  - {file: "pyhocon/config_parser.py", line: 230, find: "try", replace: "if n.isdigit()"}
  - {file: "pyhocon/config_parser.py", line: 232, find: "except ValueError", replace: "else"}
mined:
  fixed_in: "0.3.47"
  checksums: {"pyhocon/config_parser.py": "04d94150c1ee"}
  failing:
    - "tests/test_config_parser.py::TestConfigParser::test_assign_int"
