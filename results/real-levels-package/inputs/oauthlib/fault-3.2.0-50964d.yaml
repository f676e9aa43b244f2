# Written by `regraft mine`.
id: "oauthlib/fault-3.2.0-50964d"
subject: subject.yaml
edits:
  - {file: "oauthlib/oauth2/rfc6749/endpoints/metadata.py", line: 57, to: 58, replace: "            'Content-Type': 'application/json'"}
mined:
  fixed_in: "3.2.0"
  checksums: {"oauthlib/oauth2/rfc6749/endpoints/metadata.py": "eaec2bba3868"}
  failing:
    - "tests/oauth2/rfc6749/endpoints/test_metadata.py::MetadataEndpointTest::test_create_metadata_response"
