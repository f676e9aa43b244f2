# Written by `regraft mine`.
id: "pyhocon/fault-0.3.37-265d3c"
subject: subject.yaml
edits:
  - {file: "pyhocon/config_tree.py", line: 327, delete: true}
mined:
  fixed_in: "0.3.37"
  checksums: {"pyhocon/config_tree.py": "4fc02e7c3fbd"}
  failing:
    - "tests/test_config_parser.py::TestConfigParser::test_parse_simple_value"
