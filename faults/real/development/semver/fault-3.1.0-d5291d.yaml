# Written by `regraft mine`.
id: "semver/fault-3.1.0-d5291d"
subject: subject.yaml
edits:
  - {file: "src/semver/version.py", line: 165, find: " | re.ASCII", replace: ""}
mined:
  fixed_in: "3.1.0"
  checksums: {"src/semver/version.py": "baed4ad135a4"}
  failing:
    - "tests/test_strict_parsing.py::test_is_valid_rejects_non_semver_characters"
    - "tests/test_strict_parsing.py::test_parse_rejects_non_semver_characters"
