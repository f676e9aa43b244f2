# Written by `regraft mine`.
id: "cssselect/fault-1.6.0-e7fa1b"
subject: subject.yaml
edits:
  - {file: "cssselect/parser.py", line: 299, to: 301, replace: "        return (\n            f\"{self.__class__.__name__}[{self.selector!r}\"\n            f\":has({self._combinator_prefix()}{self.subselector!r})]\""}
  - {file: "cssselect/parser.py", line: 303, delete: true}
mined:
  fixed_in: "1.6.0"
  checksums: {"cssselect/parser.py": "671b8ad1ed07"}
  failing:
    - "tests/test_cssselect.py::TestCssselect::test_parser"
