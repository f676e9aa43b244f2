# Written by `regraft mine`.
id: "netaddr/fault-1.3.0-2ef1c3"
subject: subject.yaml
edits:
  - {file: "netaddr/strategy/ipv4.py", line: 118, to: 119, delete: true}
mined:
  fixed_in: "1.3.0"
  checksums: {"netaddr/strategy/ipv4.py": "7bafdbb2b429"}
  failing:
    - "netaddr/tests/ip/test_ip_v6.py::test_ipaddress_ignores_zerofill_when_parsing_ipv6"
    - "netaddr/tests/strategy/test_ipv4_strategy.py::test_str_to_int_correctly_rejects_ipv6_with_zerofill"
