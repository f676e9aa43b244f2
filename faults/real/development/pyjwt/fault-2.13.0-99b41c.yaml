# Written by `regraft mine`.
id: "pyjwt/fault-2.13.0-99b41c"
subject: subject.yaml
edits:
  - {file: "jwt/jwks_client.py", line: 102, to: 111, delete: true}
mined:
  fixed_in: "2.13.0"
  checksums: {"jwt/jwks_client.py": "145d9fcda7a0"}
  failing:
    - "tests/test_jwks_client.py::TestPyJWKClient::test_pyjwkclient_rejects_non_http_schemes"
