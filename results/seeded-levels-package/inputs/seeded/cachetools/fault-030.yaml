# Written by `regraft seed` with seed 0.
id: "cachetools/fault-030"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 441, insert_before: {line: 442, to: 443}}
seeded:
  operator: insert
  location: {file: "src/cachetools/__init__.py", lines: [441, 442]}
  needs: deletion
  undo:
    statement: "delete src/cachetools/__init__.py#299"
  checksum: "1791a2a20ef0"
  failing:
    - "tests.test_ttl.TTLCacheTest.test_ttl"
