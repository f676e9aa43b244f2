# Written by `regraft mine`.
id: "pyjwt/fault-2.15.0-95e3c5"
subject: subject.yaml
edits:
  - {file: "jwt/api_jwt.py", line: 478, find: "(ValueError, TypeError, OverflowError)", replace: "ValueError"}
mined:
  fixed_in: "2.15.0"
  checksums: {"jwt/api_jwt.py": "126e98ae4ecb"}
  failing:
    - "tests/test_api_jwt.py::TestJWT::test_decode_raises_clean_error_if_claim_is_non_numeric_type"
