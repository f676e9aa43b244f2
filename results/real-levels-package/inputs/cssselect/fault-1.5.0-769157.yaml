# Written by `regraft mine`.
id: "cssselect/fault-1.5.0-769157"
subject: subject.yaml
edits:
  - {file: "cssselect/parser.py", line: 909, to: 910, replace: "    s = \"\".join(cast(\"str\", token.value) for token in tokens).strip()"}
mined:
  fixed_in: "1.5.0"
  checksums: {"cssselect/parser.py": "671b8ad1ed07"}
  failing:
    - "tests/test_cssselect.py::TestCssselect::test_series"
