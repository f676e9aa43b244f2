# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/func.py", line: 87, insert_before: {line: 92}}
seeded:
  operator: insert
  location: {file: "src/cachetools/func.py", lines: [87]}
  needs: deletion
  undo:
    line: "delete src/cachetools/func.py#86"
    statement: "delete src/cachetools/func.py#43"
  checksum: "e1d67a037a85"
  failing:
    - "tests.test_func.RRDecoratorTest.test_decorator_needs_rlock"
    - "tests.test_func.RRDecoratorTest.test_decorator_unbound"
    - "tests.test_func.RRDecoratorTest.test_decorator_user_function"
