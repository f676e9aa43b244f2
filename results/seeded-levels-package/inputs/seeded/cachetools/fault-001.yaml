# Written by `regraft seed` with seed 0.
id: "cachetools/fault-001"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 520, delete: true}
seeded:
  operator: delete
  location: {file: "src/cachetools/__init__.py", lines: [519, 520]}
  needs: ingredient
  undo:
    line: "insert src/cachetools/__init__.py#383 before src/cachetools/__init__.py#519"
    statement: "insert src/cachetools/__init__.py#256 before src/cachetools/__init__.py#357"
    expression: "precede src/cachetools/__init__.py#357 with self.key = key"
  checksum: "1791a2a20ef0"
  failing:
    - "tests.test_tlru.TLRUCacheTest.test_pickle"
    - "tests.test_tlru.TLRUCacheTest.test_pickle_maxsize"
    - "tests.test_tlru.TLRUCacheTest.test_ttu"
    - "tests.test_tlru.TLRUCacheTest.test_ttu_atomic"
    - "tests.test_tlru.TLRUCacheTest.test_ttu_expire"
    - "tests.test_tlru.TLRUCacheTest.test_ttu_reverse_insert"
