# Written by `regraft mine`.
id: "oauthlib/fault-4.0.1-5854bd"
subject: subject.yaml
edits:
  - {file: "oauthlib/oauth2/rfc8628/endpoints/device_authorization.py", line: 199, to: 204, delete: true}
mined:
  fixed_in: "4.0.1"
  checksums: {"oauthlib/oauth2/rfc8628/endpoints/device_authorization.py": "a69a1d78a0fa"}
  failing:
    - "tests/oauth2/rfc8628/test_server.py::DeviceAuthorizationEndpointTest::test_device_authorization_grant_echoes_default_scope"
    - "tests/oauth2/rfc8628/test_server.py::DeviceAuthorizationEndpointTest::test_device_authorization_grant_echoes_requested_scope"
