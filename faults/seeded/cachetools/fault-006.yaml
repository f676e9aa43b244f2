# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 797, delete: true}
seeded:
  operator: delete
  location: {file: "src/cachetools/__init__.py", lines: [794]}
  needs: ingredient
  undo:
    line: "insert src/cachetools/__init__.py#126 before src/cachetools/__init__.py#797"
    statement: "insert src/cachetools/__init__.py#83 after src/cachetools/__init__.py#576"
    expression: "follow src/cachetools/__init__.py#576 with return copy"
  checksum: "4f6f12dcc30f"
  failing:
    - "tests.test_tlru.TLRUCacheTest.test_copy"
    - "tests.test_tlru.TLRUCacheTest.test_copy_attributes"
    - "tests.test_tlru.TLRUCacheTest.test_copy_getsizeof"
    - "tests.test_tlru.TLRUCacheTest.test_copy_maxsize"
    - "tests.test_tlru.TLRUCacheTest.test_timed_copy"
    - "tests.test_tlru.TLRUCacheTest.test_tlru_copy"
