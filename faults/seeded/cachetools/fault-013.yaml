# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/_descriptor.py", line: 132, delete: true}
  - {file: "src/cachetools/_descriptor.py", line: 131, insert_before: {line: 132}}
seeded:
  operator: move
  location: {file: "src/cachetools/_descriptor.py", lines: [131, 132]}
  needs: move
  undo:
    line: "insert src/cachetools/_descriptor.py#131 before src/cachetools/_descriptor.py#130; delete src/cachetools/_descriptor.py#131"
    statement: "insert src/cachetools/_descriptor.py#68 before src/cachetools/_descriptor.py#67; delete src/cachetools/_descriptor.py#68"
  checksum: "5f65ed1944b8"
  failing:
    - "tests.test_cachedmethod.CacheMethodTest.test_decorator_repr"
    - "tests.test_cachedmethod.DictMethodTest.test_decorator_repr"
