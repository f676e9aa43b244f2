# Written by `regraft mine`.
id: "netaddr/fault-1.2.0-b4e35a"
subject: subject.yaml
edits:
  - {file: "netaddr/strategy/ipv4.py", line: 98, to: 99, delete: true}
mined:
  fixed_in: "1.2.0"
  checksums: {"netaddr/strategy/ipv4.py": "7bafdbb2b429"}
  failing:
    - "netaddr/tests/strategy/test_ipv4_strategy.py::test_valid_str_unexpected_types"
