# Written by `regraft seed` with seed 0.
id: "cachetools/fault-026"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 605, delete: true}
seeded:
  operator: delete
  location: {file: "src/cachetools/__init__.py", lines: [604, 605]}
  needs: ingredient
  undo:
    line: "insert src/cachetools/__init__.py#481 before src/cachetools/__init__.py#604"
    statement: "insert src/cachetools/__init__.py#331 before src/cachetools/__init__.py#418"
  checksum: "1791a2a20ef0"
  failing:
    - "tests.test_tlru.TLRUCacheTest.test_ttu"
    - "tests.test_tlru.TLRUCacheTest.test_ttu_atomic"
    - "tests.test_tlru.TLRUCacheTest.test_ttu_expire"
    - "tests.test_tlru.TLRUCacheTest.test_ttu_reverse_insert"
