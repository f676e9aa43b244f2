# Written by `regraft mine`.
id: "netaddr/fault-1.2.0-1ebedc"
subject: subject.yaml
edits:
  - {file: "netaddr/strategy/ipv6.py", line: 127, to: 128, delete: true}
  - {file: "netaddr/strategy/ipv6.py", line: 131, find: " OSError", replace: ""}
mined:
  fixed_in: "1.2.0"
  checksums: {"netaddr/strategy/ipv6.py": "feb960e40611"}
  failing:
    - "netaddr/tests/strategy/test_ipv6_strategy.py::test_valid_str_unexpected_types"
