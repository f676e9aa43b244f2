# Written by `regraft mine`.
id: "parso/fault-0.8.3-3db27e"
subject: subject.yaml
edits:
  - {file: "parso/utils.py", line: 95, find: "r\\n]*(?:\\r\\n|\\r|\\n)", replace: "n]*\\n"}
mined:
  fixed_in: "0.8.3"
  checksums: {"parso/utils.py": "3c26b4becd44"}
  failing:
    - "test/test_utils.py::test_bytes_to_unicode_failing_encoding"
