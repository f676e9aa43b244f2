# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/_decorator.py", line: 153, replace: {line: 171}}
seeded:
  operator: replace
  location: {file: "src/cachetools/_decorator.py", lines: [153]}
  needs: ingredient
  undo:
    line: "replace src/cachetools/_decorator.py#152 with src/cachetools/_decorator.py#19"
    statement: "replace src/cachetools/_decorator.py#103 with src/cachetools/_decorator.py#7"
  checksum: "5ac04f3d6c30"
  failing:
    - "tests.test_cached.CacheWrapperTest.test_decorator_lock_info"
    - "tests.test_cached.CacheWrapperTest.test_zero_size_cache_decorator_lock_info"
    - "tests.test_cachedmethod.CacheMethodTest.test_decorator_lock_info"
    - "tests.test_cachedmethod.CacheMethodTest.test_lock_nospace"
    - "tests.test_cachedmethod.DictMethodTest.test_decorator_lock_info"
