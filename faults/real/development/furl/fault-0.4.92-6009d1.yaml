# Written by `regraft mine`.
id: "furl/fault-0.4.92-6009d1"
subject: subject.yaml
edits:
  - {file: "furl/furl.py", line: 1460, find: " or DEFAULT_PORTS.get(self.scheme)", replace: ""}
mined:
  fixed_in: "0.4.92"
  checksums: {"furl/furl.py": "8dc121e95876"}
  failing:
    - "tests/test_furl.py::TestFurl::test_constructor_and_set"
    - "tests/test_furl.py::TestFurl::test_origin"
    - "tests/test_furl.py::TestFurl::test_ports"
