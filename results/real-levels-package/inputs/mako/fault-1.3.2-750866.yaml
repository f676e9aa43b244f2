# Written by `regraft mine`.
id: "mako/fault-1.3.2-750866"
subject: subject.yaml
edits:
  - {file: "mako/lexer.py", line: 383, find: "|", replace: "(?!%)|"}
  - {file: "mako/lexer.py", line: 385, insert_after: "                 |\n                 (?<!%)(?=%%+) # consume the first percent sign\n                               # out of a group of percent signs"}
mined:
  fixed_in: "1.3.2"
  checksums: {"mako/lexer.py": "4c03e810c664"}
  failing:
    - "test/test_lexer.py::LexerTest::test_inline_percent"
    - "test/test_lexer.py::LexerTest::test_percent_escape"
    - "test/test_lexer.py::LexerTest::test_percent_escape2"
    - "test/test_template.py::EscapeTest::test_inline_percent"
