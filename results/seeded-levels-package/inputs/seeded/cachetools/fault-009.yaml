# Written by `regraft seed` with seed 0.
id: "cachetools/fault-009"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 686, to: 687, delete: true}
seeded:
  operator: delete
  location: {file: "src/cachetools/__init__.py", lines: [685, 686]}
  needs: ingredient
  undo:
    statement: "insert src/cachetools/__init__.py#479 before src/cachetools/__init__.py#464"
    expression: "precede src/cachetools/__init__.py#464 with if c is None:%0A%09return method(self%2C *args%2C **kwargs)"
  checksum: "1791a2a20ef0"
  failing:
    - "tests.test_cachedmethod.CachedMethodTest.test_nocache"
