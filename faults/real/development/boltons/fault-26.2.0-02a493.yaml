# Written by `regraft mine`.
id: "boltons/fault-26.2.0-02a493"
subject: subject.yaml
edits:
  - {file: "boltons/dictutils.py", line: 228, to: 230, delete: true}
mined:
  fixed_in: "26.2.0"
  checksums: {"boltons/dictutils.py": "f89cc672d532"}
  failing:
    - "tests/test_dictutils.py::test_addlist_iterator"
