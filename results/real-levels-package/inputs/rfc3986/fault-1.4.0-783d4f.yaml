# Written by `regraft mine`.
id: "rfc3986/fault-1.4.0-783d4f"
subject: subject.yaml
edits:
  - {file: "src/rfc3986/abnf_regexp.py", line: 42, find: "\"[^\\\\\\\\/?#]*\"", replace: "'[^/?#]*'"}
mined:
  fixed_in: "1.4.0"
  checksums: {"src/rfc3986/abnf_regexp.py": "2caa7696eed2"}
  failing:
    - "tests/test_uri.py::test_wide_domain_bypass_check"
