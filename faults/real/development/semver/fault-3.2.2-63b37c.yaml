# Written by `regraft mine`.
id: "semver/fault-3.2.2-63b37c"
subject: subject.yaml
edits:
  - {file: "src/semver/version.py", line: 219, to: 223, delete: true}
mined:
  fixed_in: "3.2.2"
  checksums: {"src/semver/version.py": "baed4ad135a4"}
  failing:
    - "tests/test_semver.py::test_should_be_able_to_use_bytes_as_prerelease_build"
