# Written by `regraft seed` with seed 0.
id: "cachetools/fault-018"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/_decorators.py", line: 96, to: 100, replace: "            pass"}
seeded:
  operator: delete
  location: {file: "src/cachetools/_decorators.py", lines: [96]}
  needs: ingredient
  undo:
    statement: "replace src/cachetools/_decorators.py#71 with src/cachetools/_decorators.py#14"
  checksum: "ff4fc925f9c2"
  failing:
    - "tests.test_cached.CacheWrapperTest.test_decorator_clear_lock"
    - "tests.test_cached.CacheWrapperTest.test_decorator_lock"
    - "tests.test_cached.CacheWrapperTest.test_zero_size_cache_decorator_lock"
    - "tests.test_cached.DictWrapperTest.test_decorator_clear_lock"
    - "tests.test_cached.DictWrapperTest.test_decorator_lock"
