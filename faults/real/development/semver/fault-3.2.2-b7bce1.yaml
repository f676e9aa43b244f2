# Written by `regraft mine`.
id: "semver/fault-3.2.2-b7bce1"
subject: subject.yaml
edits:
  - {file: "src/semver/version.py", line: 733, replace: "        part = tuple(\n            filter(lambda p: p is not None, cast(Iterable, self.to_tuple()[index]))\n        )"}
  - {file: "src/semver/version.py", line: 735, to: 736, delete: true}
  - {file: "src/semver/version.py", line: 738, insert_after: "        elif not part:\n            raise IndexError(\"Version part undefined\")"}
mined:
  fixed_in: "3.2.2"
  checksums: {"src/semver/version.py": "baed4ad135a4"}
  failing:
    - "tests/test_index.py::test_version_info_should_throw_index_error"
