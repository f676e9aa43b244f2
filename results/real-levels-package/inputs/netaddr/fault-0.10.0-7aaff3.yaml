# Written by `regraft mine`.
id: "netaddr/fault-0.10.0-7aaff3"
subject: subject.yaml
edits:
  - {file: "netaddr/ip/__init__.py", line: 1005, to: 1007, delete: true}
mined:
  fixed_in: "0.10.0"
  checksums: {"netaddr/ip/__init__.py": "8dcc6dab5459"}
  failing:
    - "netaddr/tests/ip/test_ip.py::test_invalid_ipnetwork_flags_are_rejected"
