# Written by `regraft seed` with seed 0.
id: "cachetools/fault-025"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 557, insert_before: {line: 559}}
seeded:
  operator: insert
  location: {file: "src/cachetools/__init__.py", lines: [557]}
  needs: deletion
  undo:
    line: "delete src/cachetools/__init__.py#556"
    statement: "delete src/cachetools/__init__.py#384"
  checksum: "1791a2a20ef0"
  failing:
    - "tests.test_tlru.TLRUCacheTest.test_ttu_expired"
    - "tests.test_tlru.TLRUCacheTest.test_ttu_reverse_insert"
