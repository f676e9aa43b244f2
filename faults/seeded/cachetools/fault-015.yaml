# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 664, replace: "            pass"}
seeded:
  operator: delete
  location: {file: "src/cachetools/__init__.py", lines: [664]}
  needs: ingredient
  undo:
    line: "insert src/cachetools/__init__.py#809 before src/cachetools/__init__.py#664"
    statement: "replace src/cachetools/__init__.py#480 with src/cachetools/__init__.py#584"
  checksum: "4f6f12dcc30f"
  failing:
    - "tests.test_ttl.TTLCacheTest.test_timed_clear"
    - "tests.test_ttl.TTLCacheTest.test_timed_expire"
    - "tests.test_ttl.TTLCacheTest.test_timed_iter_expired"
    - "tests.test_ttl.TTLCacheTest.test_timed_pickle_expire"
    - "tests.test_ttl.TTLCacheTest.test_ttl_timer_backwards"
