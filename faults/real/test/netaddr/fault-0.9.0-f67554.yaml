# Written by `regraft mine`.
id: "netaddr/fault-0.9.0-f67554"
subject: subject.yaml
edits:
  - {file: "netaddr/ip/__init__.py", line: 1106, find: "(", replace: "self._module.version == 4 and ("}
mined:
  fixed_in: "0.9.0"
  checksums: {"netaddr/ip/__init__.py": "8dcc6dab5459"}
  failing:
    - "netaddr/tests/ip/test_ip_v6.py::test_rfc6164_subnets"
