# Written by `regraft mine`.
id: "webob/fault-1.7.3-6cbab4"
subject: subject.yaml
edits:
  - {file: "src/webob/request.py", line: 686, to: 687, replace: "        if ':' in domain:\n            domain = domain.split(':', 1)[0]"}
mined:
  fixed_in: "1.7.3"
  checksums: {"src/webob/request.py": "1f7b12d827a5"}
  failing:
    - "tests/test_request.py::TestBaseRequest::test_domain_with_ipv6"
    - "tests/test_request.py::TestBaseRequest::test_domain_with_ipv6_no_port"
