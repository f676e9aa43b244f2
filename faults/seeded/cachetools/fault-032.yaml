# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/keys.py", line: 35, insert_before: {line: 37}}
seeded:
  operator: insert
  location: {file: "src/cachetools/keys.py", lines: [35]}
  needs: deletion
  undo:
    line: "delete src/cachetools/keys.py#34"
    statement: "delete src/cachetools/keys.py#13"
  checksum: "919beb612223"
  failing:
    - "tests.test_cachedmethod.CacheMethodTest.test_self_keyword"
    - "tests.test_cachedmethod.UnboundMethodTest.test_class_call_keyword_receiver"
    - "tests.test_keys.CacheKeysTest.test_methodkey"
