# Written by `regraft seed` with seed 0.
id: "cachetools/fault-031"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 374, replace: "            pass"}
  - {file: "src/cachetools/__init__.py", line: 374, insert_after: {line: 374, indent_as: 373}}
seeded:
  operator: move
  location: {file: "src/cachetools/__init__.py", lines: [374, 375]}
  needs: move
  undo:
    statement: "insert src/cachetools/__init__.py#251 before src/cachetools/__init__.py#250; delete src/cachetools/__init__.py#251"
  checksum: "1791a2a20ef0"
  failing:
    - "tests.test_tlru.TLRUCacheTest.test_ttu_atomic"
    - "tests.test_ttl.TTLCacheTest.test_ttl_atomic"
