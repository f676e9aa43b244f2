# Written by `regraft mine`.
id: "furl/fault-0.5.7-f9badb"
subject: subject.yaml
edits:
  - {file: "furl/furl.py", line: 522, insert_after: "        self.segments = [unquote(segment) for segment in segments]"}
  - {file: "furl/furl.py", line: 524, to: 525, delete: true}
mined:
  fixed_in: "0.5.7"
  checksums: {"furl/furl.py": "8dc121e95876"}
  failing:
    - "tests/test_furl.py::TestPath::test_encoding"
