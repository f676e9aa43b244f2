# Written by `regraft seed` with seed 0.
id: "cachetools/fault-008"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 432, find: "link.", replace: "self.__ttl."}
seeded:
  operator: expression
  family: variable
  location: {file: "src/cachetools/__init__.py", lines: [432]}
  needs: ingredient
  undo:
    statement: "replace src/cachetools/__init__.py#291 with src/cachetools/__init__.py#299"
    expression: "rewrite src/cachetools/__init__.py#291 at 0..10 to link"
  checksum: "1791a2a20ef0"
  failing:
    - "tests.test_ttl.TTLCacheTest.test_getsizeof_param"
    - "tests.test_ttl.TTLCacheTest.test_getsizeof_subclass"
    - "tests.test_ttl.TTLCacheTest.test_update"
