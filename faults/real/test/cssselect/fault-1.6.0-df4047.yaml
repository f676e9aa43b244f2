# Written by `regraft mine`.
id: "cssselect/fault-1.6.0-df4047"
subject: subject.yaml
edits:
  - {file: "cssselect/parser.py", line: 263, to: 266, replace: "        if len(subsel) > 1:\n            subsel = subsel.lstrip(\"*\")"}
mined:
  fixed_in: "1.6.0"
  checksums: {"cssselect/parser.py": "671b8ad1ed07"}
  failing:
    - "tests/test_cssselect.py::TestCssselect::test_css_export"
