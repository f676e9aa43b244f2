# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/_descriptor.py", line: 150, delete: true}
  - {file: "src/cachetools/_descriptor.py", line: 144, insert_after: {line: 150}}
seeded:
  operator: move
  location: {file: "src/cachetools/_descriptor.py", lines: [145, 148]}
  needs: move
  undo:
    statement: "insert src/cachetools/_descriptor.py#76 after src/cachetools/_descriptor.py#78; delete src/cachetools/_descriptor.py#76"
  checksum: "5f65ed1944b8"
  failing:
    - "tests.test_cachedmethod.UnboundMethodTest.test_class_call_keyword_receiver"
    - "tests.test_cachedmethod.UnboundMethodTest.test_class_call_without_instance"
