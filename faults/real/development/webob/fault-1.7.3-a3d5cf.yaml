# Written by `regraft mine`.
id: "webob/fault-1.7.3-a3d5cf"
subject: subject.yaml
edits:
  - {file: "src/webob/request.py", line: 416, to: 417, replace: "            if ':' in host:\n                host, port = host.split(':', 1)"}
mined:
  fixed_in: "1.7.3"
  checksums: {"src/webob/request.py": "1f7b12d827a5"}
  failing:
    - "tests/test_request.py::TestLegacyRequest::test_host_port_ipv6"
