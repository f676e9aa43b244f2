# Written by `regraft mine`.
id: "cssselect/fault-1.5.0-a88c76"
subject: subject.yaml
edits:
  - {file: "cssselect/parser.py", line: 1192, to: 1194, replace: "        peek = self.peek()\n        if peek.type == \"S\":"}
mined:
  fixed_in: "1.5.0"
  checksums: {"cssselect/parser.py": "671b8ad1ed07"}
  failing:
    - "tests/test_cssselect.py::TestCssselect::test_parse_errors"
    - "tests/test_cssselect.py::TestCssselect::test_parser"
