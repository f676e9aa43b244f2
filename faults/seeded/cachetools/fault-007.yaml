# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 265, insert_before: {line: 273}}
seeded:
  operator: insert
  location: {file: "src/cachetools/__init__.py", lines: [265]}
  needs: deletion
  undo:
    line: "delete src/cachetools/__init__.py#264"
    statement: "delete src/cachetools/__init__.py#175"
  checksum: "4f6f12dcc30f"
  failing:
    - "tests.test_lfu.LFUCacheTest.test_copy_getsizeof"
    - "tests.test_lfu.LFUCacheTest.test_getsizeof_param"
    - "tests.test_lfu.LFUCacheTest.test_getsizeof_replace_grow"
    - "tests.test_lfu.LFUCacheTest.test_getsizeof_replace_same_size"
    - "tests.test_lfu.LFUCacheTest.test_getsizeof_replace_shrink"
    - "tests.test_lfu.LFUCacheTest.test_getsizeof_subclass"
    - "tests.test_lfu.LFUCacheTest.test_iter_update"
    - "tests.test_lfu.LFUCacheTest.test_lfu_update_existing"
    - "tests.test_lfu.LFUCacheTest.test_update"
