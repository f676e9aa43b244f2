# Written by `regraft mine`.
id: "oauthlib/fault-3.1.0-b8c2ee"
subject: subject.yaml
edits:
  - {file: "oauthlib/oauth2/rfc6749/grant_types/authorization_code.py", line: 409, to: 410, delete: true}
  - {file: "oauthlib/oauth2/rfc6749/grant_types/authorization_code.py", line: 417, delete: true}
mined:
  fixed_in: "3.1.0"
  checksums: {"oauthlib/oauth2/rfc6749/grant_types/authorization_code.py": "61907f74d43f"}
  failing:
    - "tests/oauth2/rfc6749/grant_types/test_authorization_code.py::AuthorizationCodeGrantTest::test_pkce_default_method"
    - "tests/openid/connect/core/grant_types/test_authorization_code.py::AuthorizationCodeGrantTest::test_pkce_default_method"
    - "tests/openid/connect/core/grant_types/test_authorization_code.py::OpenIDAuthCodeInterferenceTest::test_pkce_default_method"
    - "tests/openid/connect/core/grant_types/test_hybrid.py::AuthorizationCodeGrantTest::test_pkce_default_method"
    - "tests/openid/connect/core/grant_types/test_hybrid.py::OpenIDHybridInterferenceTest::test_pkce_default_method"
