# Written by `regraft seed` with seed 0.
id: "cachetools/fault-023"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/keys.py", line: 40, find: "kwargs", replace: "not kwargs"}
seeded:
  operator: expression
  family: negation
  location: {file: "src/cachetools/keys.py", lines: [40]}
  needs: rewrite
  undo:
    expression: "rewrite src/cachetools/keys.py#19 at 3..13 to kwargs"
  checksum: "a98eb9dcec65"
  failing:
    - "tests.test_keys.CacheKeysTest.test_hashkey"
    - "tests.test_keys.CacheKeysTest.test_typedkey"
    - "tests.test_keys.CacheKeysTest.test_typedmethodkey"
