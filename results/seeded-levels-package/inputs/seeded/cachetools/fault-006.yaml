# Written by `regraft seed` with seed 0.
id: "cachetools/fault-006"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/func.py", line: 58, find: "None", replace: "not None"}
seeded:
  operator: expression
  family: operator
  location: {file: "src/cachetools/func.py", lines: [58]}
  needs: ingredient
  undo:
    line: "replace src/cachetools/func.py#57 with src/cachetools/func.py#43"
    expression: "rewrite src/cachetools/func.py#32 at 3..22 to maxsize is None"
  checksum: "fb727513c2a2"
  failing:
    - "tests.test_func.LFUDecoratorTest.test_decorator"
    - "tests.test_func.LFUDecoratorTest.test_decorator_clear"
    - "tests.test_func.LFUDecoratorTest.test_decorator_nocache"
    - "tests.test_func.LFUDecoratorTest.test_decorator_typed"
    - "tests.test_func.LFUDecoratorTest.test_decorator_unbound"
    - "tests.test_func.LFUDecoratorTest.test_decorator_user_function"
