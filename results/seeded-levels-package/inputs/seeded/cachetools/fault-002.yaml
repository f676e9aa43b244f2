# Written by `regraft seed` with seed 0.
id: "cachetools/fault-002"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 259, replace: {line: 258}}
seeded:
  operator: replace
  location: {file: "src/cachetools/__init__.py", lines: [259]}
  needs: ingredient
  undo:
    line: "replace src/cachetools/__init__.py#258 with src/cachetools/__init__.py#217"
    statement: "replace src/cachetools/__init__.py#170 with src/cachetools/__init__.py#138"
    expression: "rewrite src/cachetools/__init__.py#170 at 0..31 to self.__update(key)"
  checksum: "1791a2a20ef0"
  failing:
    - "tests.test_func.MRUDecoratorTest.test_decorator_clear"
    - "tests.test_mru.MRUCacheTest.test_evict__with_access"
    - "tests.test_mru.MRUCacheTest.test_evict__with_delete"
    - "tests.test_mru.MRUCacheTest.test_evict__writes_only"
