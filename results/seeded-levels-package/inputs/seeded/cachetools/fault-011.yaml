# Written by `regraft seed` with seed 0.
id: "cachetools/fault-011"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 711, replace: {line: 709, to: 710}}
seeded:
  operator: replace
  location: {file: "src/cachetools/__init__.py", lines: [711, 712]}
  needs: ingredient
  undo:
    statement: "replace src/cachetools/__init__.py#483 with src/cachetools/__init__.py#466"
  checksum: "1791a2a20ef0"
  failing:
    - "tests.test_cachedmethod.CachedMethodTest.test_clear_locked"
    - "tests.test_cachedmethod.CachedMethodTest.test_locked_dict"
    - "tests.test_cachedmethod.CachedMethodTest.test_locked_nospace"
