# Written by `regraft mine`.
id: "pyjwt/fault-2.15.0-8afcde"
subject: subject.yaml
edits:
  - {file: "jwt/api_jwt.py", line: 299, find: "(ValueError, RecursionError)", replace: "ValueError"}
mined:
  fixed_in: "2.15.0"
  checksums: {"jwt/api_jwt.py": "126e98ae4ecb"}
  failing:
    - "tests/test_api_jwt.py::TestJWT::test_decode_payload_recursion_error_throws_decode_error"
    - "tests/test_jwks_client.py::TestPyJWKClient::test_get_signing_key_from_jwt_rejects_payload_recursion_error"
