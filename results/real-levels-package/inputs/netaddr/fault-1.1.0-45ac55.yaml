# Written by `regraft mine`.
id: "netaddr/fault-1.1.0-45ac55"
subject: subject.yaml
edits:
  - {file: "netaddr/ip/__init__.py", line: 1509, replace: "                # Start of the next network after other\n                other_next_start = other_start + (1 << shiftwidth)"}
  - {file: "netaddr/ip/__init__.py", line: 1511, find: "= other_end", replace: " other_next_start"}
mined:
  fixed_in: "1.1.0"
  checksums: {"netaddr/ip/__init__.py": "8dcc6dab5459"}
  failing:
    - "netaddr/tests/ip/test_ip_ranges.py::test_iprange_membership"
