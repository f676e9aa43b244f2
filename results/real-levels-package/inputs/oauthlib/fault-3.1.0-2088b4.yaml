# Written by `regraft mine`.
id: "oauthlib/fault-3.1.0-2088b4"
subject: subject.yaml
edits:
  - {file: "oauthlib/oauth2/rfc6749/tokens.py", line: 248, find: ".lower() == 'bearer", replace: " == 'Bearer"}
mined:
  fixed_in: "3.1.0"
  checksums: {"oauthlib/oauth2/rfc6749/tokens.py": "694e927fb695"}
  failing:
    - "tests/oauth2/rfc6749/test_tokens.py::TokenTest::test_lowercase_bearer_is_validated"
