# Written by `regraft seed` with seed 0.
id: "cachetools/fault-034"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 558, delete: true}
  - {file: "src/cachetools/__init__.py", line: 562, insert_before: {line: 558}}
seeded:
  operator: move
  location: {file: "src/cachetools/__init__.py", lines: [556, 558, 561]}
  needs: move
  undo:
    statement: "insert src/cachetools/__init__.py#386 before src/cachetools/__init__.py#385; delete src/cachetools/__init__.py#386"
  checksum: "1791a2a20ef0"
  failing:
    - "tests.test_tlru.TLRUCacheTest.test_ttu_atomic"
