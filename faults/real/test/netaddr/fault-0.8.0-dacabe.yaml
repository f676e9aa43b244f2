# Written by `regraft mine`.
id: "netaddr/fault-0.8.0-dacabe"
subject: subject.yaml
edits:
  - {file: "netaddr/eui/__init__.py", line: 489, replace: "        return 0x50c2000 <= (self._value >> 12) <= 0x50c2fff"}
mined:
  fixed_in: "0.8.0"
  checksums: {"netaddr/eui/__init__.py": "37151e2f4675"}
  failing:
    - "netaddr/tests/eui/test_eui.py::test_new_iab"
