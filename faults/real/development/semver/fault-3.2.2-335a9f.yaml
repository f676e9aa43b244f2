# Written by `regraft mine`.
id: "semver/fault-3.2.2-335a9f"
subject: subject.yaml
edits:
  - {file: "src/semver/version.py", line: 81, find: ", OverflowError", replace: ""}
mined:
  fixed_in: "3.2.2"
  checksums: {"src/semver/version.py": "baed4ad135a4"}
  failing:
    - "tests/test_compare_invalid_operands.py::test_equality_with_malformed_collection_is_false"
    - "tests/test_compare_invalid_operands.py::test_ordering_with_malformed_collection_raises_clean_typeerror"
