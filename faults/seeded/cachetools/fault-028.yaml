# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 780, find: "list(Cache.__iter__(self)", replace: "Cache.__iter__(self"}
seeded:
  operator: expression
  family: unwrap
  location: {file: "src/cachetools/__init__.py", lines: [780]}
  needs: ingredient
  undo:
    line: "replace src/cachetools/__init__.py#779 with src/cachetools/__init__.py#614"
    expression: "rewrite src/cachetools/__init__.py#564 at 11..31 to list(Cache.__iter__(self))"
  checksum: "4f6f12dcc30f"
  failing:
    - "tests.test_tlru.TLRUCacheTest.test_timed_iter_modify"
