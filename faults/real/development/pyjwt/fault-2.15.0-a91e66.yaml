# Written by `regraft mine`.
id: "pyjwt/fault-2.15.0-a91e66"
subject: subject.yaml
edits:
  - {file: "jwt/api_jwk.py", line: 84, find: "(TypeError, ValueError)", replace: "ValueError"}
mined:
  fixed_in: "2.15.0"
  checksums: {"jwt/api_jwk.py": "02d04f6106a0"}
  failing:
    - "tests/test_api_jwk.py::TestPyJWKSet::test_jwk_with_invalid_component_type_raises_invalid_key_error"
    - "tests/test_api_jwk.py::TestPyJWKSet::test_keyset_skips_members_with_invalid_component_types"
