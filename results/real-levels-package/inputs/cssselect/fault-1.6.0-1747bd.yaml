# Written by `regraft mine`.
id: "cssselect/fault-1.6.0-1747bd"
subject: subject.yaml
edits:
  - {file: "cssselect/parser.py", line: 428, to: 429, replace: "        return f\"{self.__class__.__name__}[{self.selector!r}[{attrib} {self.operator} {self.value.value!r}]]\""}
mined:
  fixed_in: "1.6.0"
  checksums: {"cssselect/parser.py": "671b8ad1ed07"}
  failing:
    - "tests/test_cssselect.py::TestCssselect::test_parser"
