# Written by `regraft seed` with seed 0.
id: "cachetools/fault-028"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/func.py", line: 92, replace: "        pass"}
  - {file: "src/cachetools/func.py", line: 90, insert_after: {line: 92}}
seeded:
  operator: move
  location: {file: "src/cachetools/func.py", lines: [91, 93]}
  needs: move
  undo:
    line: "insert src/cachetools/func.py#91 before src/cachetools/func.py#90; delete src/cachetools/func.py#91"
    statement: "insert src/cachetools/func.py#50 before src/cachetools/func.py#52; delete src/cachetools/func.py#50"
  checksum: "fb727513c2a2"
  failing:
    - "tests.test_func.MRUDecoratorTest.test_decorator_needs_rlock"
    - "tests.test_func.MRUDecoratorTest.test_decorator_user_function"
