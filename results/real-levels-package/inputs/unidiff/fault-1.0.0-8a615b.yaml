# Written by `regraft mine`.
id: "unidiff/fault-1.0.0-8a615b"
subject: subject.yaml
edits:
  - {file: "unidiff/constants.py", line: 33, find: "\"?[^\\t\\n]*\"?", replace: "[^\\t\\n]+"}
mined:
  fixed_in: "1.0.0"
  checksums: {"unidiff/constants.py": "5a7e4fc11e14"}
  failing:
    - "tests/test_parser.py::TestUnidiffParser::test_parse_diff_with_empty_filenames"
