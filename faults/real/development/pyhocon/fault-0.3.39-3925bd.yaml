# Written by `regraft mine`.
id: "pyhocon/fault-0.3.39-3925bd"
subject: subject.yaml
edits:
  - {file: "pyhocon/config_tree.py", line: 417, replace: "            result = ConfigTree.merge_configs(config, self)"}
  - {file: "pyhocon/config_tree.py", line: 420, find: "copy.deepcopy(self)", replace: "self"}
mined:
  fixed_in: "0.3.39"
  checksums: {"pyhocon/config_tree.py": "4fc02e7c3fbd"}
  failing:
    - "tests/test_config_parser.py::TestConfigParser::test_fallback_self_ref_substitutions_concat_string"
