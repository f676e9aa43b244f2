# Written by `regraft seed` with seed 0.
id: "cachetools/fault-013"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 446, delete: true}
seeded:
  operator: delete
  location: {file: "src/cachetools/__init__.py", lines: [445, 446]}
  needs: ingredient
  undo:
    line: "insert src/cachetools/__init__.py#455 before src/cachetools/__init__.py#445"
    statement: "insert src/cachetools/__init__.py#311 before src/cachetools/__init__.py#303"
  checksum: "1791a2a20ef0"
  failing:
    - "tests.test_ttl.TTLCacheTest.test_pickle"
    - "tests.test_ttl.TTLCacheTest.test_pickle_maxsize"
    - "tests.test_ttl.TTLCacheTest.test_ttl"
    - "tests.test_ttl.TTLCacheTest.test_ttl_expire"
