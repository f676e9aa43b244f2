# Written by `regraft mine`.
id: "cssselect/fault-1.6.0-e96ba5"
subject: subject.yaml
edits:
  - {file: "cssselect/parser.py", line: 1033, replace: "    if codepoint > sys.maxunicode:"}
mined:
  fixed_in: "1.6.0"
  checksums: {"cssselect/parser.py": "671b8ad1ed07"}
  failing:
    - "tests/test_cssselect.py::TestCssselect::test_pseudo_elements"
    - "tests/test_cssselect.py::TestCssselect::test_unicode_escapes"
