# Written by `regraft seed` with seed 0.
id: "cachetools/fault-017"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 721, find: "k, v", replace: "v, k"}
seeded:
  operator: expression
  family: swap
  location: {file: "src/cachetools/__init__.py", lines: [721]}
  needs: rewrite
  undo:
    expression: "rewrite src/cachetools/__init__.py#491 at 7..25 to c.setdefault(k%2C v)"
  checksum: "1791a2a20ef0"
  failing:
    - "tests.test_cachedmethod.CachedMethodTest.test_clear_locked"
    - "tests.test_cachedmethod.CachedMethodTest.test_locked_dict"
