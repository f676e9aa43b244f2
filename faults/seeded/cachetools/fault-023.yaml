# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 628, to: 633, delete: true}
  - {file: "src/cachetools/__init__.py", line: 624, insert_before: {line: 628, to: 633}}
seeded:
  operator: move
  location: {file: "src/cachetools/__init__.py", lines: [623, 624, 630, 631, 632, 633]}
  needs: move
  undo:
    statement: "insert src/cachetools/__init__.py#449 before src/cachetools/__init__.py#459; delete src/cachetools/__init__.py#449"
  checksum: "4f6f12dcc30f"
  failing:
    - "tests.test_ttl.TTLCacheTest.test_copy"
    - "tests.test_ttl.TTLCacheTest.test_copy_attributes"
    - "tests.test_ttl.TTLCacheTest.test_copy_getsizeof"
    - "tests.test_ttl.TTLCacheTest.test_copy_maxsize"
    - "tests.test_ttl.TTLCacheTest.test_timed_copy"
