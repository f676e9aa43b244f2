# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 680, delete: true}
  - {file: "src/cachetools/__init__.py", line: 678, insert_before: {line: 680}}
seeded:
  operator: move
  location: {file: "src/cachetools/__init__.py", lines: [673, 678]}
  needs: move
  undo:
    statement: "insert src/cachetools/__init__.py#494 after src/cachetools/__init__.py#489; delete src/cachetools/__init__.py#494"
  checksum: "4f6f12dcc30f"
  failing:
    - "tests.test_func.TTLDecoratorTest.test_ttl_expire"
    - "tests.test_func.TTLDecoratorTest.test_ttl_expire_unbound"
    - "tests.test_ttl.TTLCacheTest.test_timed"
    - "tests.test_ttl.TTLCacheTest.test_timed_atomic"
    - "tests.test_ttl.TTLCacheTest.test_timed_clear"
    - "tests.test_ttl.TTLCacheTest.test_timed_expire"
    - "tests.test_ttl.TTLCacheTest.test_timed_iter_atomic"
    - "tests.test_ttl.TTLCacheTest.test_timed_pickle_expire"
    - "tests.test_ttl.TTLCacheTest.test_ttl_timer_backwards"
