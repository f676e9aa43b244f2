# Written by `regraft mine`.
id: "pyhocon/fault-0.3.24-8e8342"
subject: subject.yaml
edits:
  - {file: "pyhocon/config_tree.py", line: 568, replace: {from: {pypi: "pyhocon==0.3.23", sha256: 6e09efb19c357b8de77776a2f821ae6cbb624ec410fd42bc9b6dd1ec3b5fd220}, file: "pyhocon/config_tree.py", line: 347, to: 352}}
mined:
  fixed_in: "0.3.24"
  checksums: {"pyhocon/config_tree.py": "4fc02e7c3fbd"}
  failing:
    - "tests/test_config_parser.py::TestConfigParser::test_object_concat"
