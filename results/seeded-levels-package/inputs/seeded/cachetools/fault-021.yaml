# Written by `regraft seed` with seed 0.
id: "cachetools/fault-021"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 701, delete: true}
  - {file: "src/cachetools/__init__.py", line: 703, insert_after: {line: 701}}
seeded:
  operator: move
  location: {file: "src/cachetools/__init__.py", lines: [700, 701, 703]}
  needs: move
  undo:
    statement: "insert src/cachetools/__init__.py#478 before src/cachetools/__init__.py#476; delete src/cachetools/__init__.py#478"
  checksum: "1791a2a20ef0"
  failing:
    - "tests.test_cachedmethod.CachedMethodTest.test_clear"
