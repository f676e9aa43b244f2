# Written by `regraft mine`.
id: "pathspec/fault-1.1.1-b18273"
subject: subject.yaml
edits:
  - {file: "pathspec/pathspec.py", line: 123, find: "[*self.patterns, *other.patterns]", replace: "self.patterns + other.patterns"}
mined:
  fixed_in: "1.1.1"
  checksums: {"pathspec/pathspec.py": "d22c1d396176"}
  failing:
    - "tests/test_05_pathspec.py::PathSpecTest::test_03_add_2_mixed"
