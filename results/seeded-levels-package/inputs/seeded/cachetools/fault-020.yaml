# Written by `regraft seed` with seed 0.
id: "cachetools/fault-020"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/_decorators.py", line: 146, find: "_uncached(func)", replace: "func"}
seeded:
  operator: expression
  family: unwrap
  location: {file: "src/cachetools/_decorators.py", lines: [146]}
  needs: rewrite
  undo:
    expression: "rewrite src/cachetools/_decorators.py#105 at 10..14 to _uncached(func)"
  checksum: "ff4fc925f9c2"
  failing:
    - "tests.test_cached.NoneWrapperTest.test_decorator"
    - "tests.test_cached.NoneWrapperTest.test_decorator_attributes"
    - "tests.test_cached.NoneWrapperTest.test_decorator_clear"
