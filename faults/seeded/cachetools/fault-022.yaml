# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/_cached.py", line: 46, replace: "        pass"}
seeded:
  operator: delete
  location: {file: "src/cachetools/_cached.py", lines: [46]}
  needs: ingredient
  undo:
    line: "insert src/cachetools/_cached.py#42 before src/cachetools/_cached.py#47"
    statement: "replace src/cachetools/_cached.py#18 with src/cachetools/_cached.py#16"
    expression: "follow src/cachetools/_cached.py#18 with return self"
  checksum: "4e4f8b36bd2c"
  failing:
    - "tests.test_cached.PickleTest.test_copy"
    - "tests.test_cached.PickleTest.test_copy_partial"
