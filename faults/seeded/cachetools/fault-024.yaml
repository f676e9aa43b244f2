# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/func.py", line: 64, find: "maxsize)", replace: ")"}
seeded:
  operator: expression
  family: argument
  location: {file: "src/cachetools/func.py", lines: [64]}
  needs: rewrite
  undo:
    expression: "rewrite src/cachetools/func.py#33 at 14..24 to LFUCache(maxsize)"
  checksum: "e1d67a037a85"
  failing:
    - "tests.test_func.LFUDecoratorTest.test_decorator"
    - "tests.test_func.LFUDecoratorTest.test_decorator_clear"
    - "tests.test_func.LFUDecoratorTest.test_decorator_lock"
    - "tests.test_func.LFUDecoratorTest.test_decorator_method"
    - "tests.test_func.LFUDecoratorTest.test_decorator_nocache"
    - "tests.test_func.LFUDecoratorTest.test_decorator_typed"
    - "tests.test_func.LFUDecoratorTest.test_stacked_decorators"
