# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 645, find: "obj.", replace: "prev."}
seeded:
  operator: expression
  family: variable
  location: {file: "src/cachetools/__init__.py", lines: [645]}
  needs: rewrite
  undo:
    expression: "rewrite src/cachetools/__init__.py#467 at 58..62 to obj"
  checksum: "4f6f12dcc30f"
  failing:
    - "tests.test_ttl.TTLCacheTest.test_deepcopy"
    - "tests.test_ttl.TTLCacheTest.test_deepcopy_maxsize"
    - "tests.test_ttl.TTLCacheTest.test_pickle"
    - "tests.test_ttl.TTLCacheTest.test_pickle_maxsize"
    - "tests.test_ttl.TTLCacheTest.test_timed_pickle_expire"
