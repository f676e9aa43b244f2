# Written by `regraft mine`.
id: "pyhocon/fault-0.3.28-bae257"
subject: subject.yaml
edits:
  - {file: "pyhocon/config_tree.py", line: 489, to: 490, replace: "            self.tokens[-1] = self.tokens[-1].rstrip()"}
mined:
  fixed_in: "0.3.28"
  checksums: {"pyhocon/config_tree.py": "4fc02e7c3fbd"}
  failing:
    - "tests/test_config_parser.py::TestConfigParser::test_one_line_quote_escape"
