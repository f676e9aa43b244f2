# Written by `regraft seed` with seed 0.
id: "cachetools/fault-007"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 667, replace: {line: 668}}
seeded:
  operator: replace
  location: {file: "src/cachetools/__init__.py", lines: [667]}
  needs: ingredient
  undo:
    line: "replace src/cachetools/__init__.py#666 with src/cachetools/__init__.py#731"
    statement: "replace src/cachetools/__init__.py#454 with src/cachetools/__init__.py#499"
    expression: "rewrite src/cachetools/__init__.py#454 at 0..25 to wrapper.cache_key = key"
  checksum: "1791a2a20ef0"
  failing:
    - "tests.test_cached.CacheWrapperTest.test_decorator_attributes"
    - "tests.test_cached.CacheWrapperTest.test_decorator_attributes_lock"
    - "tests.test_cached.DictWrapperTest.test_decorator_attributes"
    - "tests.test_cached.DictWrapperTest.test_decorator_attributes_lock"
    - "tests.test_cached.NoneWrapperTest.test_decorator_attributes"
