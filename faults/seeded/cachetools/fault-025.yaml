# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/_decorator.py", line: 110, to: 111, replace: "        pass"}
seeded:
  operator: delete
  location: {file: "src/cachetools/_decorator.py", lines: [110]}
  needs: ingredient
  undo:
    statement: "replace src/cachetools/_decorator.py#71 with src/cachetools/_decorator.py#35"
  checksum: "5ac04f3d6c30"
  failing:
    - "tests.test_cached.CacheWrapperTest.test_decorator_clear_cond"
    - "tests.test_cached.CustomCacheTest.test_decorator_clear_cond"
    - "tests.test_cached.DictTest.test_decorator_clear_cond"
    - "tests.test_cachedmethod.CacheMethodTest.test_cond_pending_keyword"
    - "tests.test_cachedmethod.CacheMethodTest.test_decorator_cond_clear"
    - "tests.test_cachedmethod.DictMethodTest.test_decorator_cond_clear"
