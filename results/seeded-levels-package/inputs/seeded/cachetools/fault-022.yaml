# Written by `regraft seed` with seed 0.
id: "cachetools/fault-022"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/_decorators.py", line: 141, find: "_cached_unlocked_info", replace: "_cached_locked"}
seeded:
  operator: expression
  family: callee
  location: {file: "src/cachetools/_decorators.py", lines: [141]}
  needs: rewrite
  undo:
    expression: "rewrite src/cachetools/_decorators.py#102 at 10..24 to _cached_unlocked_info"
  checksum: "ff4fc925f9c2"
  failing:
    - "tests.test_cached.CacheWrapperTest.test_decorator_info"
    - "tests.test_cached.CacheWrapperTest.test_zero_size_cache_decorator_info"
    - "tests.test_cached.DictWrapperTest.test_decorator_info"
