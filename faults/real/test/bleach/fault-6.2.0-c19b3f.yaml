# Written by `regraft mine`.
id: "bleach/fault-6.2.0-c19b3f"
subject: subject.yaml
edits:
  - {file: "bleach/html5lib_shim.py", line: 432, delete: true}
  - {file: "bleach/html5lib_shim.py", line: 435, delete: true}
mined:
  fixed_in: "6.2.0"
  checksums: {"bleach/html5lib_shim.py": "4c8538ab6572"}
  failing:
    - "tests/test_clean.py::test_lessthan_escaping"
