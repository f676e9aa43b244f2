# Written by `regraft mine`.
id: "mako/fault-1.1.6-457c8e"
subject: subject.yaml
edits:
  - {file: "mako/lexer.py", line: 449, find: "\\r?", replace: "r?"}
mined:
  fixed_in: "1.1.6"
  checksums: {"mako/lexer.py": "4c03e810c664"}
  failing:
    - "test/test_template.py::MiscTest::test_crlf_linebreaks"
