# Written by `regraft seed` with seed 0.
id: "cachetools/fault-004"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 229, replace: {line: 227}}
seeded:
  operator: replace
  location: {file: "src/cachetools/__init__.py", lines: [229]}
  needs: ingredient
  undo:
    line: "replace src/cachetools/__init__.py#228 with src/cachetools/__init__.py#166"
    statement: "replace src/cachetools/__init__.py#150 with src/cachetools/__init__.py#106"
  checksum: "1791a2a20ef0"
  failing:
    - "tests.test_cachedmethod.CachedMethodTest.test_lru"
    - "tests.test_func.LRUDecoratorTest.test_decorator_clear"
    - "tests.test_lru.LRUCacheTest.test_missing"
    - "tests.test_lru.LRUCacheTest.test_popitem"
    - "tests.test_lru.LRUCacheTest.test_popitem_exception_context"
