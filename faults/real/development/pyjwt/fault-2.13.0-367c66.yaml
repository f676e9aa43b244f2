# Written by `regraft mine`.
id: "pyjwt/fault-2.13.0-367c66"
subject: subject.yaml
edits:
  - {file: "jwt/api_jwt.py", line: 263, to: 265, delete: true}
mined:
  fixed_in: "2.13.0"
  checksums: {"jwt/api_jwt.py": "126e98ae4ecb"}
  failing:
    - "tests/test_algorithms.py::TestKeyLengthValidation::test_pyjwt_decode_honors_per_call_enforce_minimum_key_length"
