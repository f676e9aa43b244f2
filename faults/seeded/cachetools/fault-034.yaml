# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/_descriptor.py", line: 143, insert_before: {line: 147, to: 149}}
seeded:
  operator: insert
  location: {file: "src/cachetools/_descriptor.py", lines: [143, 144, 145]}
  needs: deletion
  undo:
    statement: "delete src/cachetools/_descriptor.py#74"
  checksum: "5f65ed1944b8"
  failing:
    - "tests.test_cachedmethod.CacheMethodTest.test_self_keyword"
    - "tests.test_cachedmethod.UnboundMethodTest.test_base_class_call"
    - "tests.test_cachedmethod.UnboundMethodTest.test_class_call"
    - "tests.test_cachedmethod.UnboundMethodTest.test_class_call_after_delete"
    - "tests.test_cachedmethod.UnboundMethodTest.test_class_call_info"
    - "tests.test_cachedmethod.UnboundMethodTest.test_class_call_keyword_receiver"
    - "tests.test_cachedmethod.UnboundMethodTest.test_class_call_without_instance"
