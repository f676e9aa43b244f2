# Written by `regraft mine`.
id: "cssselect/fault-1.5.0-8499ba"
subject: subject.yaml
edits:
  - {file: "cssselect/parser.py", line: 342, to: 344, replace: "        return max(x.specificity() for x in self.selector_list)"}
mined:
  fixed_in: "1.5.0"
  checksums: {"cssselect/parser.py": "671b8ad1ed07"}
  failing:
    - "tests/test_cssselect.py::TestCssselect::test_specificity"
