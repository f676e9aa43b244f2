# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/block_token.py", line: 1108, find: "7", replace: "8"}
seeded:
  operator: expression
  family: off_by_one
  location: {file: "mistletoe/block_token.py", lines: [1108]}
  needs: rewrite
  undo:
    expression: "rewrite mistletoe/block_token.py#628 at 36..37 to 7"
  checksum: "1e861931ebe4"
  failing:
    - "test.test_block_token.TestParagraph.test_parse_non_interrupting_block_tokens"
