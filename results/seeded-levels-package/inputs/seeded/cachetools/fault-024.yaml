# Written by `regraft seed` with seed 0.
id: "cachetools/fault-024"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 321, insert_after: {line: 323, indent_as: 318}}
seeded:
  operator: insert
  location: {file: "src/cachetools/__init__.py", lines: [322]}
  needs: deletion
  undo:
    line: "delete src/cachetools/__init__.py#321"
    statement: "delete src/cachetools/__init__.py#212"
  checksum: "1791a2a20ef0"
  failing:
    - "tests.test_tlru.TLRUCacheTest.test_ttu"
    - "tests.test_tlru.TLRUCacheTest.test_ttu_expire"
    - "tests.test_tlru.TLRUCacheTest.test_ttu_reverse_insert"
    - "tests.test_tlru.TLRUCacheTest.test_ttu_tuple_key"
    - "tests.test_ttl.TTLCacheTest.test_ttl"
    - "tests.test_ttl.TTLCacheTest.test_ttl_expire"
    - "tests.test_ttl.TTLCacheTest.test_ttl_tuple_key"
