# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 433, replace: {line: 431}}
seeded:
  operator: replace
  location: {file: "src/cachetools/__init__.py", lines: [433]}
  needs: ingredient
  undo:
    line: "replace src/cachetools/__init__.py#432 with src/cachetools/__init__.py#314"
    statement: "replace src/cachetools/__init__.py#315 with src/cachetools/__init__.py#140"
  checksum: "4f6f12dcc30f"
  failing:
    - "tests.test_func.RRDecoratorTest.test_rr_choice"
