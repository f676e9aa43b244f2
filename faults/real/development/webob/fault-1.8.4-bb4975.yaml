# Written by `regraft mine`.
id: "webob/fault-1.8.4-bb4975"
subject: subject.yaml
edits:
  - {file: "src/webob/acceptparse.py", line: 5293, to: 5294, delete: true}
mined:
  fixed_in: "1.8.4"
  checksums: {"src/webob/acceptparse.py": "ad606131465b"}
  failing:
    - "tests/test_acceptparse.py::TestCreateAcceptLanguageHeader::test_header_value_is_None"
    - "tests/test_acceptparse.py::TestCreateAcceptLanguageHeader::test_header_value_is_invalid"
    - "tests/test_acceptparse.py::TestCreateAcceptLanguageHeader::test_header_value_is_valid"
