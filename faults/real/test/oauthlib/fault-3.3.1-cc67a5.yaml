# Written by `regraft mine`.
id: "oauthlib/fault-3.3.1-cc67a5"
subject: subject.yaml
edits:
  - {file: "oauthlib/oauth2/rfc6749/parameters.py", line: 497, to: 498, delete: true}
  - {file: "oauthlib/oauth2/rfc6749/parameters.py", line: 504, find: "expires_in", replace: "expires_int"}
  - {file: "oauthlib/oauth2/rfc6749/parameters.py", line: 506, find: "expires_in", replace: "expires_int"}
mined:
  fixed_in: "3.3.1"
  checksums: {"oauthlib/oauth2/rfc6749/parameters.py": "af0021f5b8c7"}
  failing:
    - "tests/oauth2/rfc6749/clients/test_web_application.py::WebApplicationClientTest::test_expires_in_as_str"
    - "tests/oauth2/rfc6749/test_parameters.py::ParameterTests::test_parse_expires"
