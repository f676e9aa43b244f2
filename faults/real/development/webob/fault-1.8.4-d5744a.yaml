# Written by `regraft mine`.
id: "webob/fault-1.8.4-d5744a"
subject: subject.yaml
edits:
  - {file: "src/webob/acceptparse.py", line: 3704, to: 3705, delete: true}
mined:
  fixed_in: "1.8.4"
  checksums: {"src/webob/acceptparse.py": "ad606131465b"}
  failing:
    - "tests/test_acceptparse.py::TestCreateAcceptEncodingHeader::test_header_value_is_None"
    - "tests/test_acceptparse.py::TestCreateAcceptEncodingHeader::test_header_value_is_invalid"
    - "tests/test_acceptparse.py::TestCreateAcceptEncodingHeader::test_header_value_is_valid"
