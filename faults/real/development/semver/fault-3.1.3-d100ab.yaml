# Written by `regraft mine`.
id: "semver/fault-3.1.3-d100ab"
subject: subject.yaml
edits:
  - {file: "src/semver/version.py", line: 873, to: 877, delete: true}
mined:
  fixed_in: "3.1.3"
  checksums: {"src/semver/version.py": "baed4ad135a4"}
  failing:
    - "tests/test_parsing.py::test_parse_rejects_long_versions_before_native_backend"
