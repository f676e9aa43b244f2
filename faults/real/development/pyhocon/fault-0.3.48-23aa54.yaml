# Written by `regraft mine`.
id: "pyhocon/fault-0.3.48-23aa54"
subject: subject.yaml
edits:
  - {file: "pyhocon/config_tree.py", line: 353, to: 360, delete: true}
mined:
  fixed_in: "0.3.48"
  checksums: {"pyhocon/config_tree.py": "4fc02e7c3fbd"}
  failing:
    - "tests/test_config_tree.py::TestConfigTree::test_numerically_index_objects_to_arrays"
