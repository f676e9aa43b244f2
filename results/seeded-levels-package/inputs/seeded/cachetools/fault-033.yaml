# Written by `regraft seed` with seed 0.
id: "cachetools/fault-033"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/_decorators.py", line: 107, replace: {line: 106}}
seeded:
  operator: replace
  location: {file: "src/cachetools/_decorators.py", lines: [107]}
  needs: ingredient
  undo:
    line: "replace src/cachetools/_decorators.py#106 with src/cachetools/_decorators.py#36"
    statement: "replace src/cachetools/_decorators.py#78 with src/cachetools/_decorators.py#27"
    expression: "rewrite src/cachetools/_decorators.py#78 at 0..33 to return wrapper"
  checksum: "ff4fc925f9c2"
  failing:
    - "tests.test_cached.CacheWrapperTest.test_decorator_attributes_lock"
    - "tests.test_cached.CacheWrapperTest.test_decorator_clear_lock"
    - "tests.test_cached.CacheWrapperTest.test_decorator_lock"
    - "tests.test_cached.CacheWrapperTest.test_zero_size_cache_decorator_lock"
    - "tests.test_cached.DictWrapperTest.test_decorator_attributes_lock"
    - "tests.test_cached.DictWrapperTest.test_decorator_clear_lock"
    - "tests.test_cached.DictWrapperTest.test_decorator_lock"
