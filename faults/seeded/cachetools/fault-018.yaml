# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 289, insert_after: {line: 293}}
seeded:
  operator: insert
  location: {file: "src/cachetools/__init__.py", lines: [290]}
  needs: deletion
  undo:
    line: "delete src/cachetools/__init__.py#289"
    statement: "delete src/cachetools/__init__.py#198"
  checksum: "4f6f12dcc30f"
  failing:
    - "tests.test_lfu.LFUCacheTest.test_copy"
    - "tests.test_lfu.LFUCacheTest.test_copy_attributes"
    - "tests.test_lfu.LFUCacheTest.test_copy_getsizeof"
    - "tests.test_lfu.LFUCacheTest.test_copy_maxsize"
    - "tests.test_lfu.LFUCacheTest.test_lfu_copy_use_counts"
