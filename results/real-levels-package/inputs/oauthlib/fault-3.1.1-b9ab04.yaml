# Written by `regraft mine`.
id: "oauthlib/fault-3.1.1-b9ab04"
subject: subject.yaml
edits:
  - {file: "oauthlib/openid/connect/core/tokens.py", line: 37, replace: "        token = None\n        if 'Authorization' in request.headers:\n            token = request.headers.get('Authorization')[7:]\n        else:\n            token = request.access_token"}
mined:
  fixed_in: "3.1.1"
  checksums: {"oauthlib/openid/connect/core/tokens.py": "25491e60af27"}
  failing:
    - "tests/openid/connect/core/test_tokens.py::JWTTokenTestCase::test_validate_request_token_from_headers_basic"
