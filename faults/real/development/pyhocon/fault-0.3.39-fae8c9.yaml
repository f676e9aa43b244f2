# Written by `regraft mine`.
id: "pyhocon/fault-0.3.39-fae8c9"
subject: subject.yaml
edits:
  - {file: "pyhocon/config_tree.py", line: 331, to: 333, delete: true}
  - {file: "pyhocon/config_tree.py", line: 335, find: "string_value", replace: "self.get_string(key, default)"}
mined:
  fixed_in: "0.3.39"
  checksums: {"pyhocon/config_tree.py": "4fc02e7c3fbd"}
  failing:
    - "tests/test_config_tree.py::TestConfigTree::test_configmissing_raised"
    - "tests/test_config_tree.py::TestConfigTree::test_getter_type_conversion_string_to_bool"
