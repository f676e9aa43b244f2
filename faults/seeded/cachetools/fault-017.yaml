# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 789, find: "{}", replace: "None"}
seeded:
  operator: expression
  family: constant
  location: {file: "src/cachetools/__init__.py", lines: [789]}
  needs: rewrite
  undo:
    expression: "rewrite src/cachetools/__init__.py#571 at 8..12 to {}"
  checksum: "4f6f12dcc30f"
  failing:
    - "tests.test_tlru.TLRUCacheTest.test_copy"
    - "tests.test_tlru.TLRUCacheTest.test_copy_attributes"
    - "tests.test_tlru.TLRUCacheTest.test_copy_getsizeof"
    - "tests.test_tlru.TLRUCacheTest.test_copy_maxsize"
    - "tests.test_tlru.TLRUCacheTest.test_timed_copy"
    - "tests.test_tlru.TLRUCacheTest.test_tlru_copy"
