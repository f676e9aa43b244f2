# Written by `regraft mine`.
id: "pyjwt/fault-2.14.0-9448e9"
subject: subject.yaml
edits:
  - {file: "jwt/api_jws.py", line: 256, to: 260, delete: true}
mined:
  fixed_in: "2.14.0"
  checksums: {"jwt/api_jws.py": "2db2826e22fa"}
  failing:
    - "tests/test_api_jws.py::TestJWS::test_decode_rejects_detached_payload_for_attached_content"
