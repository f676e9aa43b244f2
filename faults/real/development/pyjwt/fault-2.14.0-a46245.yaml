# Written by `regraft mine`.
id: "pyjwt/fault-2.14.0-a46245"
subject: subject.yaml
edits:
  - {file: "jwt/algorithms.py", line: 477, to: 480, replace: "        return base64url_decode(obj[\"k\"])"}
mined:
  fixed_in: "2.14.0"
  checksums: {"jwt/algorithms.py": "120aec15aada"}
  failing:
    - "tests/test_algorithms.py::TestAlgorithms::test_hmac_from_jwk_should_reject_empty_key"
    - "tests/test_api_jws.py::TestJWS::test_pyjwk_rejects_empty_hmac_key"
