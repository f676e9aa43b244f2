# Written by `regraft seed` with seed 0.
id: "cachetools/fault-003"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/func.py", line: 44, insert_before: {line: 47}}
seeded:
  operator: insert
  location: {file: "src/cachetools/func.py", lines: [44]}
  needs: deletion
  undo:
    line: "delete src/cachetools/func.py#43"
    statement: "delete src/cachetools/func.py#25"
  checksum: "fb727513c2a2"
  failing:
    - "tests.test_func.FIFODecoratorTest.test_decorator"
    - "tests.test_func.FIFODecoratorTest.test_decorator_clear"
    - "tests.test_func.FIFODecoratorTest.test_decorator_nocache"
    - "tests.test_func.FIFODecoratorTest.test_decorator_typed"
    - "tests.test_func.FIFODecoratorTest.test_decorator_unbound"
