# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/_decorator.py", line: 169, replace: "                pass"}
seeded:
  operator: delete
  location: {file: "src/cachetools/_decorator.py", lines: [169]}
  needs: ingredient
  undo:
    line: "insert src/cachetools/_decorator.py#56 before src/cachetools/_decorator.py#169"
    statement: "replace src/cachetools/_decorator.py#114 with src/cachetools/_decorator.py#32"
  checksum: "5ac04f3d6c30"
  failing:
    - "tests.test_cached.CacheWrapperTest.test_decorator_lock_info"
    - "tests.test_cached.CacheWrapperTest.test_zero_size_cache_decorator_lock_info"
    - "tests.test_cachedmethod.CacheMethodTest.test_decorator_lock_info"
    - "tests.test_cachedmethod.CacheMethodTest.test_lock_nospace"
    - "tests.test_cachedmethod.DictMethodTest.test_decorator_lock_info"
