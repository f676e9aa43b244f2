# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 280, replace: {line: 281, to: 282}}
seeded:
  operator: replace
  location: {file: "src/cachetools/__init__.py", lines: [280, 281]}
  needs: ingredient
  undo:
    statement: "replace src/cachetools/__init__.py#189 with src/cachetools/__init__.py#241"
  checksum: "4f6f12dcc30f"
  failing:
    - "tests.test_lfu.LFUCacheTest.test_getsizeof_param"
    - "tests.test_lfu.LFUCacheTest.test_getsizeof_subclass"
    - "tests.test_lfu.LFUCacheTest.test_insert"
    - "tests.test_lfu.LFUCacheTest.test_lfu"
    - "tests.test_lfu.LFUCacheTest.test_lfu_copy_use_counts"
    - "tests.test_lfu.LFUCacheTest.test_lfu_tie"
    - "tests.test_lfu.LFUCacheTest.test_lfu_tie_insert_only"
    - "tests.test_lfu.LFUCacheTest.test_missing"
    - "tests.test_lfu.LFUCacheTest.test_missing_getsizeof"
    - "tests.test_lfu.LFUCacheTest.test_popitem"
