# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 792, find: "new.removed = item", replace: "item.removed = new"}
seeded:
  operator: expression
  family: swap
  location: {file: "src/cachetools/__init__.py", lines: [792]}
  needs: rewrite
  undo:
    expression: "rewrite src/cachetools/__init__.py#574 at 0..26 to new.removed = item.removed"
  checksum: "4f6f12dcc30f"
  failing:
    - "tests.test_tlru.TLRUCacheTest.test_tlru_copy"
