# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-019"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/block_token.py", line: 217, replace: {line: 219}}
seeded:
  operator: replace
  location: {file: "mistletoe/block_token.py", lines: [217]}
  needs: ingredient
  undo:
    statement: "replace mistletoe/block_token.py#85 with mistletoe/block_token.py#335"
  checksum: "f7d6992a86f4"
  failing:
    - "test_block_token.TestQuote.test_lazy_continuation"
    - "test_block_token.TestQuote.test_match"
