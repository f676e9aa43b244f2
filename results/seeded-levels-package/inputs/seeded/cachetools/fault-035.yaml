# Written by `regraft seed` with seed 0.
id: "cachetools/fault-035"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 488, insert_after: {line: 484}}
seeded:
  operator: insert
  location: {file: "src/cachetools/__init__.py", lines: [489]}
  needs: deletion
  undo:
    line: "delete src/cachetools/__init__.py#488"
    statement: "delete src/cachetools/__init__.py#338"
  checksum: "1791a2a20ef0"
  failing:
    - "tests.test_ttl.TTLCacheTest.test_ttl"
    - "tests.test_ttl.TTLCacheTest.test_ttl_atomic"
    - "tests.test_ttl.TTLCacheTest.test_ttl_datetime"
    - "tests.test_ttl.TTLCacheTest.test_ttl_expire"
