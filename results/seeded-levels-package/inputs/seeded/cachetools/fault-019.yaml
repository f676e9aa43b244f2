# Written by `regraft seed` with seed 0.
id: "cachetools/fault-019"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 447, delete: true}
  - {file: "src/cachetools/__init__.py", line: 452, insert_after: {line: 447}}
seeded:
  operator: move
  location: {file: "src/cachetools/__init__.py", lines: [446, 447, 452]}
  needs: move
  undo:
    statement: "insert src/cachetools/__init__.py#308 before src/cachetools/__init__.py#304; delete src/cachetools/__init__.py#308"
  checksum: "1791a2a20ef0"
  failing:
    - "tests.test_ttl.TTLCacheTest.test_pickle"
    - "tests.test_ttl.TTLCacheTest.test_pickle_maxsize"
    - "tests.test_ttl.TTLCacheTest.test_ttl"
    - "tests.test_ttl.TTLCacheTest.test_ttl_expire"
