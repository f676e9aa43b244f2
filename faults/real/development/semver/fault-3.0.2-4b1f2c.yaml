# Written by `regraft mine`.
id: "semver/fault-3.0.2-4b1f2c"
subject: subject.yaml
edits:
  - {file: "src/semver/version.py", line: 919, find: "type(self)", replace: "Version"}
mined:
  fixed_in: "3.0.2"
  checksums: {"src/semver/version.py": "baed4ad135a4"}
  failing:
    - "tests/test_next_version_legacy_order.py::test_repeated_legacy_bumps_preserve_order_and_subclass"
    - "tests/test_subclass.py::test_replace_from_subclass"
    - "tests/test_subclass_typing.py::test_version_updates_preserve_subclass"
