# Written by `regraft mine`.
id: "pathspec/fault-1.1.1-632753"
subject: subject.yaml
edits:
  - {file: "pathspec/pathspec.py", line: 138, find: "  # type: ignore[misc]", replace: ""}
  - {file: "pathspec/pathspec.py", line: 144, find: "= [*self.patterns, *other.patterns]", replace: "+= other.patterns"}
mined:
  fixed_in: "1.1.1"
  checksums: {"pathspec/pathspec.py": "d22c1d396176"}
  failing:
    - "tests/test_05_pathspec.py::PathSpecTest::test_03_iadd_2_mixed"
