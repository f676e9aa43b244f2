# Written by `regraft mine`.
id: "parso/fault-0.8.5-c01ac8"
subject: subject.yaml
edits:
  - {file: "parso/grammar.py", line: 242, to: 251, replace: "    version_info = parse_version_string(version)"}
mined:
  fixed_in: "0.8.5"
  checksums: {"parso/grammar.py": "432f49e4cd4e"}
  failing:
    - "test/test_load_grammar.py::test_load_grammar_uses_older_syntax"
