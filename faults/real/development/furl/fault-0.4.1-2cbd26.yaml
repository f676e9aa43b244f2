# Written by `regraft mine`.
id: "furl/fault-0.4.1-2cbd26"
subject: subject.yaml
edits:
  - {file: "furl/furl.py", line: 1877, to: 1880, replace: "        return self.url == other.url"}
mined:
  fixed_in: "0.4.1"
  checksums: {"furl/furl.py": "8dc121e95876"}
  failing:
    - "tests/test_furl.py::TestFurl::test_equality"
