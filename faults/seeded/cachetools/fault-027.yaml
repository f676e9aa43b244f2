# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/_cached.py", line: 63, replace: {line: 64}}
seeded:
  operator: replace
  location: {file: "src/cachetools/_cached.py", lines: [63]}
  needs: ingredient
  undo:
    line: "replace src/cachetools/_cached.py#62 with src/cachetools/_cached.py#80"
    statement: "replace src/cachetools/_cached.py#29 with src/cachetools/_cached.py#41"
    expression: "rewrite src/cachetools/_cached.py#29 at 0..33 to _WrapperBase.__init__(self%2C func%2C cache%2C key%2C lock)"
  checksum: "4e4f8b36bd2c"
  failing:
    - "tests.test_cached.CacheWrapperTest.test_decorator_attributes_lock"
    - "tests.test_cached.CacheWrapperTest.test_decorator_clear_lock"
    - "tests.test_cached.CacheWrapperTest.test_decorator_lock"
    - "tests.test_cached.CacheWrapperTest.test_zero_size_cache_decorator_lock"
    - "tests.test_cached.CustomCacheTest.test_decorator_attributes_lock"
    - "tests.test_cached.CustomCacheTest.test_decorator_clear_lock"
    - "tests.test_cached.CustomCacheTest.test_decorator_lock"
    - "tests.test_cached.DictTest.test_decorator_attributes_lock"
    - "tests.test_cached.DictTest.test_decorator_clear_lock"
    - "tests.test_cached.DictTest.test_decorator_lock"
