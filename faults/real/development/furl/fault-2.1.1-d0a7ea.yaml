# Written by `regraft mine`.
id: "furl/fault-2.1.1-d0a7ea"
subject: subject.yaml
edits:
  - {file: "furl/furl.py", line: 633, replace: "        copy = self.__class__(\n            path=self.segments,\n            force_absolute=self._force_absolute,\n            strict=self.strict)"}
mined:
  fixed_in: "2.1.1"
  checksums: {"furl/furl.py": "8dc121e95876"}
  failing:
    - "tests/test_furl.py::TestPath::test_truediv"
