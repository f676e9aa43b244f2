# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/keys.py", line: 26, replace: "        pass"}
  - {file: "src/cachetools/keys.py", line: 28, insert_after: {line: 26}}
seeded:
  operator: move
  location: {file: "src/cachetools/keys.py", lines: [26, 29]}
  needs: move
  undo:
    line: "insert src/cachetools/keys.py#28 before src/cachetools/keys.py#26; delete src/cachetools/keys.py#28"
    statement: "insert src/cachetools/keys.py#10 before src/cachetools/keys.py#8; delete src/cachetools/keys.py#10"
  checksum: "919beb612223"
  failing:
    - "tests.test_keys.CacheKeysTest.test_hashkey"
    - "tests.test_keys.CacheKeysTest.test_pickle"
