# Written by `regraft mine`.
id: "pyhocon/fault-0.3.12-f02e67"
subject: subject.yaml
edits:
  - {file: "pyhocon/config_tree.py", line: 572, delete: true}
  - {file: "pyhocon/config_tree.py", line: 575, find: "token in sublist", replace: "index, token in enumerate(sublist)"}
  - {file: "pyhocon/config_tree.py", line: 578, to: 579, replace: "                        token.key = index"}
mined:
  fixed_in: "0.3.12"
  checksums: {"pyhocon/config_tree.py": "4fc02e7c3fbd"}
  failing:
    - "tests/test_config_parser.py::TestConfigParser::test_self_merge_ref_substitutions_object2"
    - "tests/test_config_parser.py::TestConfigParser::test_substitution_list_with_append"
    - "tests/test_config_parser.py::TestConfigParser::test_substitution_list_with_append_substitution"
