# Written by `regraft mine`.
id: "mako/fault-1.4.0-323d52"
subject: subject.yaml
edits:
  - {file: "mako/ast.py", line: 103, to: 109, replace: "        (keyword, expr) = m.group(1, 2)"}
  - {file: "mako/ast.py", line: 116, delete: true}
  - {file: "mako/ast.py", line: 119, delete: true}
  - {file: "mako/ast.py", line: 127, find: "lineno_offset=lineno_offset, ", replace: ""}
mined:
  fixed_in: "1.4.0"
  checksums: {"mako/ast.py": "4d08d0ca1dc0"}
  failing:
    - "test/test_exceptions.py::SyntaxExceptionLocationTest::test_control_line_elif"
    - "test/test_exceptions.py::SyntaxExceptionLocationTest::test_control_line_except"
