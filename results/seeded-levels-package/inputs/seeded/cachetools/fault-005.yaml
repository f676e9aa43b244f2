# Written by `regraft seed` with seed 0.
id: "cachetools/fault-005"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 581, to: 583, replace: "            pass"}
  - {file: "src/cachetools/__init__.py", line: 583, insert_after: {line: 581, to: 583, indent_as: 579}}
seeded:
  operator: move
  location: {file: "src/cachetools/__init__.py", lines: [581, 582, 583, 584]}
  needs: move
  undo:
    statement: "insert src/cachetools/__init__.py#402 before src/cachetools/__init__.py#401; delete src/cachetools/__init__.py#402"
  checksum: "1791a2a20ef0"
  failing:
    - "tests.test_tlru.TLRUCacheTest.test_pickle_maxsize"
    - "tests.test_tlru.TLRUCacheTest.test_ttu"
    - "tests.test_tlru.TLRUCacheTest.test_ttu_expire"
    - "tests.test_tlru.TLRUCacheTest.test_ttu_reverse_insert"
