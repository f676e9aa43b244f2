# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/keys.py", line: 45, delete: true}
seeded:
  operator: delete
  location: {file: "src/cachetools/keys.py", lines: [44, 45]}
  needs: ingredient
  undo:
    line: "insert src/cachetools/keys.py#55 before src/cachetools/keys.py#44"
    statement: "insert src/cachetools/keys.py#26 before src/cachetools/keys.py#19"
  checksum: "919beb612223"
  failing:
    - "tests.test_keys.CacheKeysTest.test_typedkey"
