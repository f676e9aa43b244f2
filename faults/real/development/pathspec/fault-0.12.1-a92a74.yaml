# Written by `regraft mine`.
id: "pathspec/fault-0.12.1-a92a74"
subject: subject.yaml
edits:
  - {file: "pathspec/pathspec.py", line: 407, find: "bool(include)", replace: "include"}
mined:
  fixed_in: "0.12.1"
  checksums: {"pathspec/pathspec.py": "d22c1d396176"}
  failing:
    - "tests/test_05_pathspec.py::PathSpecTest::test_01_match_file_3_unmatch"
