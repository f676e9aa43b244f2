# Written by `regraft seed` with seed 0.
id: "cachetools/fault-016"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/_decorators.py", line: 79, delete: true}
seeded:
  operator: delete
  location: {file: "src/cachetools/_decorators.py", lines: [78]}
  needs: ingredient
  undo:
    statement: "insert src/cachetools/_decorators.py#51 after src/cachetools/_decorators.py#57"
  checksum: "ff4fc925f9c2"
  failing:
    - "tests.test_cached.NoneWrapperTest.test_decorator_info"
