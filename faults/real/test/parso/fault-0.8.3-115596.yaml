# Written by `regraft mine`.
id: "parso/fault-0.8.3-115596"
subject: subject.yaml
edits:
  - {file: "parso/python/prefix.py", line: 21, find: " or self.value.endswith('\\r')", replace: ""}
mined:
  fixed_in: "0.8.3"
  checksums: {"parso/python/prefix.py": "21a50941a1b7"}
  failing:
    - "test/test_prefix.py::test_simple_prefix_splitting"
