# Written by `regraft mine`.
id: "mako/fault-1.3.6-932e57"
subject: subject.yaml
edits:
  - {file: "mako/lexer.py", line: 389, find: "%", replace: "[%&]"}
mined:
  fixed_in: "1.3.6"
  checksums: {"mako/lexer.py": "4c03e810c664"}
  failing:
    - "test/test_lexer.py::LexerTest::test_ampersand_issue_412"
