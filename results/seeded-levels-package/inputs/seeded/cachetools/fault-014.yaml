# Written by `regraft seed` with seed 0.
id: "cachetools/fault-014"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 481, replace: {line: 490}}
seeded:
  operator: replace
  location: {file: "src/cachetools/__init__.py", lines: [481]}
  needs: ingredient
  undo:
    line: "replace src/cachetools/__init__.py#480 with src/cachetools/__init__.py#603"
    statement: "replace src/cachetools/__init__.py#330 with src/cachetools/__init__.py#417"
  checksum: "1791a2a20ef0"
  failing:
    - "tests.test_ttl.TTLCacheTest.test_ttl"
    - "tests.test_ttl.TTLCacheTest.test_ttl_datetime"
    - "tests.test_ttl.TTLCacheTest.test_ttl_expire"
