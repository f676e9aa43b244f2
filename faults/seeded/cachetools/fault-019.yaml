# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/_descriptor.py", line: 68, delete: true}
  - {file: "src/cachetools/_descriptor.py", line: 36, insert_after: {line: 68, indent_as: 33}}
seeded:
  operator: move
  location: {file: "src/cachetools/_descriptor.py", lines: [37, 68, 69]}
  needs: move
  undo:
    statement: "insert src/cachetools/_descriptor.py#21 before src/cachetools/_descriptor.py#41; delete src/cachetools/_descriptor.py#21"
  checksum: "5f65ed1944b8"
  failing:
    - "tests.test_cachedmethod.CacheMethodTest.test_decorated_override"
    - "tests.test_cachedmethod.CacheMethodTest.test_decorator_deepcopy_super"
    - "tests.test_cachedmethod.CacheMethodTest.test_decorator_pickle_super"
    - "tests.test_cachedmethod.CacheMethodTest.test_decorator_wrapper_error"
    - "tests.test_cachedmethod.CacheMethodTest.test_multilevel_override"
    - "tests.test_cachedmethod.CacheMethodTest.test_undecorated_override"
    - "tests.test_cachedmethod.DictMethodTest.test_decorator_deepcopy_super"
    - "tests.test_cachedmethod.DictMethodTest.test_decorator_pickle_super"
    - "tests.test_cachedmethod.DictMethodTest.test_decorator_wrapper_error"
    - "tests.test_cachedmethod.UnboundMethodTest.test_class_call_after_delete"
