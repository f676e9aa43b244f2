# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/func.py", line: 78, find: "_cache", replace: "rr_cache"}
seeded:
  operator: expression
  family: callee
  location: {file: "src/cachetools/func.py", lines: [78]}
  needs: rewrite
  undo:
    expression: "rewrite src/cachetools/func.py#40 at 7..15 to _cache"
  checksum: "e1d67a037a85"
  failing:
    - "tests.test_func.LRUDecoratorTest.test_decorator"
    - "tests.test_func.LRUDecoratorTest.test_decorator_clear"
    - "tests.test_func.LRUDecoratorTest.test_decorator_lock"
    - "tests.test_func.LRUDecoratorTest.test_decorator_method"
    - "tests.test_func.LRUDecoratorTest.test_decorator_nocache"
    - "tests.test_func.LRUDecoratorTest.test_decorator_typed"
    - "tests.test_func.LRUDecoratorTest.test_stacked_decorators"
