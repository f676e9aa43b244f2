# Written by `regraft mine`.
id: "oauthlib/fault-3.2.0-a5ea04"
subject: subject.yaml
edits:
  - {file: "oauthlib/oauth2/rfc6749/grant_types/authorization_code.py", line: 277, to: 278, delete: true}
mined:
  fixed_in: "3.2.0"
  checksums: {"oauthlib/oauth2/rfc6749/grant_types/authorization_code.py": "61907f74d43f"}
  failing:
    - "tests/oauth2/rfc6749/grant_types/test_authorization_code.py::AuthorizationCodeGrantTest::test_hybrid_token_save"
    - "tests/openid/connect/core/grant_types/test_authorization_code.py::AuthorizationCodeGrantTest::test_hybrid_token_save"
    - "tests/openid/connect/core/grant_types/test_authorization_code.py::OpenIDAuthCodeInterferenceTest::test_hybrid_token_save"
    - "tests/openid/connect/core/grant_types/test_hybrid.py::AuthorizationCodeGrantTest::test_hybrid_token_save"
    - "tests/openid/connect/core/grant_types/test_hybrid.py::OpenIDHybridInterferenceTest::test_hybrid_token_save"
