# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/_decorator.py", line: 149, replace: {line: 148}}
seeded:
  operator: replace
  location: {file: "src/cachetools/_decorator.py", lines: [149]}
  needs: ingredient
  undo:
    line: "replace src/cachetools/_decorator.py#148 with src/cachetools/_decorator.py#117"
    statement: "replace src/cachetools/_decorator.py#100 with src/cachetools/_decorator.py#77"
  checksum: "5ac04f3d6c30"
  failing:
    - "tests.test_cached.CacheWrapperTest.test_decorator_lock_info"
    - "tests.test_cached.CacheWrapperTest.test_zero_size_cache_decorator_lock_info"
    - "tests.test_cachedmethod.CacheMethodTest.test_decorator_lock_info"
    - "tests.test_cachedmethod.CacheMethodTest.test_lock_nospace"
    - "tests.test_cachedmethod.DictMethodTest.test_decorator_lock_info"
