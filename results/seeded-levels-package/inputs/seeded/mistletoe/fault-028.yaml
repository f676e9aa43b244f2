# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-028"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/block_token.py", line: 588, find: "parse_marker", replace: "other_token"}
seeded:
  operator: expression
  family: callee
  location: {file: "mistletoe/block_token.py", lines: [588]}
  needs: ingredient
  undo:
    line: "replace mistletoe/block_token.py#587 with mistletoe/block_token.py#562"
    statement: "replace mistletoe/block_token.py#325 with mistletoe/block_token.py#307"
    expression: "rewrite mistletoe/block_token.py#325 at 14..29 to cls.parse_marker"
  checksum: "f7d6992a86f4"
  failing:
    - "test_block_token.TestList.test_different_markers"
