# Written by `regraft seed` with seed 0.
id: "cachetools/fault-027"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/_decorators.py", line: 33, insert_before: {line: 32, to: 33}}
seeded:
  operator: insert
  location: {file: "src/cachetools/_decorators.py", lines: [33, 34]}
  needs: deletion
  undo:
    statement: "delete src/cachetools/_decorators.py#24"
  checksum: "ff4fc925f9c2"
  failing:
    - "tests.test_cached.CacheWrapperTest.test_decorator_lock_info"
