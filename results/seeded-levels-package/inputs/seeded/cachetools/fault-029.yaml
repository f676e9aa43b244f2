# Written by `regraft seed` with seed 0.
id: "cachetools/fault-029"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/_decorators.py", line: 64, delete: true}
seeded:
  operator: delete
  location: {file: "src/cachetools/_decorators.py", lines: [59, 64]}
  needs: ingredient
  undo:
    line: "insert src/cachetools/_decorators.py#34 before src/cachetools/_decorators.py#63"
    statement: "insert src/cachetools/_decorators.py#25 before src/cachetools/_decorators.py#47"
    expression: "precede src/cachetools/_decorators.py#47 with wrapper.cache_clear = cache_clear"
  checksum: "ff4fc925f9c2"
  failing:
    - "tests.test_cached.CacheWrapperTest.test_decorator_info"
    - "tests.test_cached.DictWrapperTest.test_decorator_info"
