# Written by `regraft mine`.
id: "pyjwt/fault-2.12.0-2bf838"
subject: subject.yaml
edits:
  - {file: "jwt/api_jws.py", line: 254, to: 255, delete: true}
mined:
  fixed_in: "2.12.0"
  checksums: {"jwt/api_jws.py": "2db2826e22fa"}
  failing:
    - "tests/test_api_jws.py::TestJWS::test_decode_rejects_crit_extension_missing_from_header"
    - "tests/test_api_jws.py::TestJWS::test_decode_rejects_crit_with_non_string_values"
    - "tests/test_api_jws.py::TestJWS::test_decode_rejects_empty_crit"
    - "tests/test_api_jws.py::TestJWS::test_decode_rejects_non_list_crit"
    - "tests/test_api_jws.py::TestJWS::test_decode_rejects_unknown_crit_extension"
    - "tests/test_api_jwt.py::TestJWT::test_decode_rejects_token_with_unknown_crit_extension"
