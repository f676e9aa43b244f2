# Written by `regraft mine`.
id: "unidiff/fault-1.0.0-2fbaca"
subject: subject.yaml
edits:
  - {file: "unidiff/constants.py", line: 40, replace: "    r'^diff --git (?P<source>a/[^\\t\\n]+) (?P<target>b/[^\\t\\n]+)')"}
mined:
  fixed_in: "1.0.0"
  checksums: {"unidiff/constants.py": "5a7e4fc11e14"}
  failing:
    - "tests/test_parser.py::TestUnidiffParser::test_new_file_mode"
    - "tests/test_parser.py::TestUnidiffParser::test_parse_quoted_filename"
    - "tests/test_parser.py::TestUnidiffParser::test_parse_quoted_filename_with_spaces"
