# Written by `regraft mine`.
id: "netaddr/fault-1.2.0-bcd380"
subject: subject.yaml
edits:
  - {file: "netaddr/fbsocket.py", line: 115, find: "OSError", replace: "ValueError"}
  - {file: "netaddr/fbsocket.py", line: 137, replace: "    raise ValueError('argument should be a string, not %s' % type(ip_string))"}
mined:
  fixed_in: "1.2.0"
  checksums: {"netaddr/fbsocket.py": "3e500686a5c1"}
  failing:
    - "netaddr/tests/ip/test_socket_module_fallback.py::test_inet_pton_ipv4_exceptions"
