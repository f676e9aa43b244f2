# Written by `regraft mine`.
id: "mako/fault-1.4.0-e2d74c"
subject: subject.yaml
edits:
  - {file: "mako/lexer.py", line: 86, to: 87, delete: true}
  - {file: "mako/lexer.py", line: 126, to: 132, replace: "                \"Expected: %s\" % \",\".join(text), **self.exception_kwargs"}
mined:
  fixed_in: "1.4.0"
  checksums: {"mako/lexer.py": "4c03e810c664"}
  failing:
    - "test/test_exceptions.py::UnterminatedTagLocationTest::test_unterminated_code_block"
    - "test/test_exceptions.py::UnterminatedTagLocationTest::test_unterminated_expression"
    - "test/test_exceptions.py::UnterminatedTagLocationTest::test_unterminated_expression_filter"
