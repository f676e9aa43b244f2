# Written by `regraft seed` with seed 0.
id: "cachetools/fault-015"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 582, to: 583, replace: "                pass"}
  - {file: "src/cachetools/__init__.py", line: 579, insert_before: {line: 582, to: 583}}
seeded:
  operator: move
  location: {file: "src/cachetools/__init__.py", lines: [579, 580, 584]}
  needs: move
  undo:
    statement: "insert src/cachetools/__init__.py#400 before src/cachetools/__init__.py#404; delete src/cachetools/__init__.py#400"
  checksum: "1791a2a20ef0"
  failing:
    - "tests.test_tlru.TLRUCacheTest.test_pickle"
    - "tests.test_tlru.TLRUCacheTest.test_pickle_maxsize"
    - "tests.test_tlru.TLRUCacheTest.test_ttu"
    - "tests.test_tlru.TLRUCacheTest.test_ttu_expire"
    - "tests.test_tlru.TLRUCacheTest.test_ttu_reverse_insert"
