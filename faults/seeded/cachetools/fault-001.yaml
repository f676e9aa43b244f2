# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 857, insert_before: {line: 857}}
seeded:
  operator: insert
  location: {file: "src/cachetools/__init__.py", lines: [858]}
  needs: deletion
  undo:
    line: "delete src/cachetools/__init__.py#857"
    statement: "delete src/cachetools/__init__.py#621"
  checksum: "4f6f12dcc30f"
  failing:
    - "tests.test_tlru.TLRUCacheTest.test_overwrite_existing_with_expired"
