# Written by `regraft mine`.
id: "oauthlib/fault-3.1.0-d0c8f4"
subject: subject.yaml
edits:
  - {file: "oauthlib/oauth2/rfc6749/endpoints/token.py", line: 86, find: "POST", replace: "GET"}
  - {file: "oauthlib/oauth2/rfc6749/endpoints/token.py", line: 92, replace: "\n"}
mined:
  fixed_in: "3.1.0"
  checksums: {"oauthlib/oauth2/rfc6749/endpoints/token.py": "c995d13ab619"}
  failing:
    - "tests/oauth2/rfc6749/endpoints/test_error_responses.py::ErrorResponseTest::test_invalid_post_request"
    - "tests/oauth2/rfc6749/endpoints/test_error_responses.py::ErrorResponseTest::test_invalid_request_method"
