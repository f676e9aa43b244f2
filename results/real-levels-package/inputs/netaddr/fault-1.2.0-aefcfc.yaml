# Written by `regraft mine`.
id: "netaddr/fault-1.2.0-aefcfc"
subject: subject.yaml
edits:
  - {file: "netaddr/fbsocket.py", line: 149, find: "OSError", replace: "ValueError"}
  - {file: "netaddr/fbsocket.py", line: 154, replace: "            raise invalid_addr"}
mined:
  fixed_in: "1.2.0"
  checksums: {"netaddr/fbsocket.py": "3e500686a5c1"}
  failing:
    - "netaddr/tests/ip/test_socket_module_fallback.py::test_inet_pton_ipv6_exceptions"
