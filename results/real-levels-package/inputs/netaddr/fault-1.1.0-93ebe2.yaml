# Written by `regraft mine`.
id: "netaddr/fault-1.1.0-93ebe2"
subject: subject.yaml
edits:
  - {file: "netaddr/ip/__init__.py", line: 832, to: 835, replace: "                end_ip = IPAddress(self.first + stop - step, self._module.version)"}
mined:
  fixed_in: "1.1.0"
  checksums: {"netaddr/ip/__init__.py": "8dcc6dab5459"}
  failing:
    - "netaddr/tests/ip/test_ip_v4.py::test_ipnetwork_slice_operations_v4"
