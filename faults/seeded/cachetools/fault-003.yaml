# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 219, delete: true}
seeded:
  operator: delete
  location: {file: "src/cachetools/__init__.py", lines: [218]}
  needs: ingredient
  undo:
    line: "insert src/cachetools/__init__.py#381 before src/cachetools/__init__.py#219"
    statement: "insert src/cachetools/__init__.py#220 after src/cachetools/__init__.py#139"
    expression: "follow src/cachetools/__init__.py#139 with return (key%2C value)"
  checksum: "4f6f12dcc30f"
  failing:
    - "tests.test_fifo.FIFOCacheTest.test_fifo"
    - "tests.test_fifo.FIFOCacheTest.test_missing_getsizeof"
    - "tests.test_fifo.FIFOCacheTest.test_popitem"
