# Written by `regraft mine`.
id: "pyhocon/fault-0.3.44-19eb34"
subject: subject.yaml
edits:
  - {file: "pyhocon/config_parser.py", line: 543, to: 544, replace: "            config_values.put(substitution.index, formatted_resolved_value)"}
mined:
  fixed_in: "0.3.44"
  checksums: {"pyhocon/config_parser.py": "04d94150c1ee"}
  failing:
    - "tests/test_config_parser.py::TestConfigParser::test_mutation_values"
