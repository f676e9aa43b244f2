# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 304, replace: "            pass"}
  - {file: "src/cachetools/__init__.py", line: 302, insert_after: {line: 304}}
seeded:
  operator: move
  location: {file: "src/cachetools/__init__.py", lines: [303, 305]}
  needs: move
  undo:
    statement: "insert src/cachetools/__init__.py#210 before src/cachetools/__init__.py#212; delete src/cachetools/__init__.py#210"
  checksum: "4f6f12dcc30f"
  failing:
    - "tests.test_lfu.LFUCacheTest.test_deepcopy"
    - "tests.test_lfu.LFUCacheTest.test_deepcopy_maxsize"
    - "tests.test_lfu.LFUCacheTest.test_lfu_copy_use_counts"
    - "tests.test_lfu.LFUCacheTest.test_pickle"
    - "tests.test_lfu.LFUCacheTest.test_pickle_maxsize"
