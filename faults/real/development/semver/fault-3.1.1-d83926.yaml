# Written by `regraft mine`.
id: "semver/fault-3.1.1-d83926"
subject: subject.yaml
edits:
  - {file: "src/semver/version.py", line: 922, to: 923, delete: true}
mined:
  fixed_in: "3.1.1"
  checksums: {"src/semver/version.py": "baed4ad135a4"}
  failing:
    - "tests/test_replace.py::test_replace_preserves_constructor_type_error"
