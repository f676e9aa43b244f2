# Written by `regraft mine`.
id: "mako/fault-1.3.7-efff9c"
subject: subject.yaml
edits:
  - {file: "mako/parsetree.py", line: 322, find: "(?:[^$]*?{.+|.+?)", replace: ".+?"}
mined:
  fixed_in: "1.3.7"
  checksums: {"mako/parsetree.py": "6fd4216e87e2"}
  failing:
    - "test/test_lexer.py::LexerTest::test_dict_expression"
    - "test/test_lexer.py::LexerTest::test_dict_expression_2"
    - "test/test_lexer.py::LexerTest::test_dict_expression_2_issue_400"
    - "test/test_lexer.py::LexerTest::test_dict_expression_issue_400"
