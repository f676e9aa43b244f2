# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 427, insert_before: {line: 429}}
seeded:
  operator: insert
  location: {file: "src/cachetools/__init__.py", lines: [427]}
  needs: deletion
  undo:
    line: "delete src/cachetools/__init__.py#426"
    statement: "delete src/cachetools/__init__.py#309"
  checksum: "4f6f12dcc30f"
  failing:
    - "tests.test_func.RRDecoratorTest.test_rr_choice"
