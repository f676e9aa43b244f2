# Written by `regraft mine`.
id: "unidiff/fault-1.0.1-c9cfa2"
subject: subject.yaml
edits:
  - {file: "unidiff/patch.py", line: 267, to: 272, replace: "                # quick line type detection, no regex required\n                line_type = line[0] if line else LINE_TYPE_CONTEXT"}
mined:
  fixed_in: "1.0.1"
  checksums: {"unidiff/patch.py": "73839075edf1"}
  failing:
    - "tests/test_parser.py::TestUnidiffParser::test_metadata_only_with_empty_lines"
