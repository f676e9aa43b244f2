# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 649, replace: {line: 647}}
seeded:
  operator: replace
  location: {file: "src/cachetools/__init__.py", lines: [649]}
  needs: ingredient
  undo:
    line: "replace src/cachetools/__init__.py#648 with src/cachetools/__init__.py#633"
    statement: "replace src/cachetools/__init__.py#471 with src/cachetools/__init__.py#459"
    expression: "rewrite src/cachetools/__init__.py#471 at 12..16 to root"
  checksum: "4f6f12dcc30f"
  failing:
    - "tests.test_ttl.TTLCacheTest.test_deepcopy_maxsize"
    - "tests.test_ttl.TTLCacheTest.test_pickle_maxsize"
    - "tests.test_ttl.TTLCacheTest.test_timed_deepcopy_timer"
