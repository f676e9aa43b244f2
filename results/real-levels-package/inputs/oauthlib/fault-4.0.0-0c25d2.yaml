# Written by `regraft mine`.
id: "oauthlib/fault-4.0.0-0c25d2"
subject: subject.yaml
edits:
  - {file: "oauthlib/oauth2/rfc6749/grant_types/resource_owner_password_credentials.py", line: 87, insert_after: {from: {pypi: "oauthlib==3.3.1", sha256: 0f0f8aa759826a193cf66c12ea1af1637f87b9b4622d46e866952bb022e538c9}, file: "oauthlib/oauth2/rfc6749/grant_types/resource_owner_password_credentials.py", line: 88, to: 95}}
mined:
  fixed_in: "4.0.0"
  checksums: {"oauthlib/oauth2/rfc6749/grant_types/resource_owner_password_credentials.py": "7ffabdcfdb76"}
  failing:
    - "tests/oauth2/rfc6749/grant_types/test_resource_owner_password.py::ResourceOwnerPasswordCredentialsGrantTest::test_create_token_response"
    - "tests/oauth2/rfc6749/grant_types/test_resource_owner_password.py::ResourceOwnerPasswordCredentialsGrantTest::test_create_token_response_without_refresh_token"
