# Written by `regraft mine`.
id: "rfc3986/fault-1.5.0-bef07b"
subject: subject.yaml
edits:
  - {file: "src/rfc3986/abnf_regexp.py", line: 28, find: "\"._!-~\"", replace: "'._!-'"}
mined:
  fixed_in: "1.5.0"
  checksums: {"src/rfc3986/abnf_regexp.py": "2caa7696eed2"}
  failing:
    - "tests/test_normalizers.py::test_detect_percent_encoded_component"
