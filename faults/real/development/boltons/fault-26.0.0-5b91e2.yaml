# Written by `regraft mine`.
id: "boltons/fault-26.0.0-5b91e2"
subject: subject.yaml
edits:
  - {file: "boltons/iterutils.py", line: 161, find: "list(src)", replace: "[src]"}
mined:
  fixed_in: "26.0.0"
  checksums: {"boltons/iterutils.py": "2b420ab8f684"}
  failing:
    - "tests/test_iterutils.py::TestSplit::test_maxsplit_zero_returns_unsplit_values"
