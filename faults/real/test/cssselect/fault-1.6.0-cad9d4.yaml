# Written by `regraft mine`.
id: "cssselect/fault-1.6.0-cad9d4"
subject: subject.yaml
edits:
  - {file: "cssselect/parser.py", line: 314, replace: "        a2, b2, c2 = self.subselector.specificity()"}
mined:
  fixed_in: "1.6.0"
  checksums: {"cssselect/parser.py": "671b8ad1ed07"}
  failing:
    - "tests/test_cssselect.py::TestCssselect::test_specificity"
