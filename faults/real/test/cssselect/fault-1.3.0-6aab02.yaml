# Written by `regraft mine`.
id: "cssselect/fault-1.3.0-6aab02"
subject: subject.yaml
edits:
  - {file: "cssselect/parser.py", line: 977, replace: "        else:\n            return typing.cast(str, self.value)"}
mined:
  fixed_in: "1.3.0"
  checksums: {"cssselect/parser.py": "671b8ad1ed07"}
  failing:
    - "tests/test_cssselect.py::TestCssselect::test_css_export"
