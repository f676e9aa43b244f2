# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/_decorator.py", line: 138, replace: {line: 139}}
seeded:
  operator: replace
  location: {file: "src/cachetools/_decorator.py", lines: [138]}
  needs: ingredient
  undo:
    line: "replace src/cachetools/_decorator.py#137 with src/cachetools/_decorator.py#33"
    statement: "replace src/cachetools/_decorator.py#92 with src/cachetools/_decorator.py#17"
  checksum: "5ac04f3d6c30"
  failing:
    - "tests.test_cached.CacheWrapperTest.test_decorator_info"
    - "tests.test_cached.CacheWrapperTest.test_decorator_method"
    - "tests.test_cached.CacheWrapperTest.test_stacked_decorators"
    - "tests.test_cached.CustomCacheTest.test_decorator_info"
    - "tests.test_cached.DictTest.test_decorator_info"
    - "tests.test_cached.InvalidCacheTest.test_decorator_info_no_len"
    - "tests.test_cachedmethod.CacheMethodTest.test_decorated_override"
    - "tests.test_cachedmethod.CacheMethodTest.test_decorator_info"
    - "tests.test_cachedmethod.DictMethodTest.test_decorator_info"
