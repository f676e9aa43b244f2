# Written by `regraft mine`.
id: "pyjwt/fault-2.15.0-d1b93e"
subject: subject.yaml
edits:
  - {file: "jwt/api_jwk.py", line: 151, to: 153, delete: true}
mined:
  fixed_in: "2.15.0"
  checksums: {"jwt/api_jwk.py": "02d04f6106a0"}
  failing:
    - "tests/test_api_jwk.py::TestPyJWKSet::test_keyset_of_only_non_object_members_raises_set_error"
    - "tests/test_api_jwk.py::TestPyJWKSet::test_keyset_skips_members_that_are_not_objects"
