# Written by `regraft mine`.
id: "pyjwt/fault-2.12.0-f2a563"
subject: subject.yaml
edits:
  - {file: "jwt/jwks_client.py", line: 170, to: 171, delete: true}
mined:
  fixed_in: "2.12.0"
  checksums: {"jwt/jwks_client.py": "145d9fcda7a0"}
  failing:
    - "tests/test_jwks_client.py::TestPyJWKClient::test_http_error_is_closed_on_connection_failure"
