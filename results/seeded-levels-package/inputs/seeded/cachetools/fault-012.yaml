# Written by `regraft seed` with seed 0.
id: "cachetools/fault-012"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 549, find: "__missing__", replace: "__getitem"}
seeded:
  operator: expression
  family: callee
  location: {file: "src/cachetools/__init__.py", lines: [549]}
  needs: ingredient
  undo:
    line: "replace src/cachetools/__init__.py#548 with src/cachetools/__init__.py#69"
    statement: "replace src/cachetools/__init__.py#378 with src/cachetools/__init__.py#36"
  checksum: "1791a2a20ef0"
  failing:
    - "tests.test_tlru.TLRUCacheTest.test_ttu_tuple_key"
