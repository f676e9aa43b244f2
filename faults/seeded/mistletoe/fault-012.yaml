# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/block_token.py", line: 1003, replace: "            pass"}
seeded:
  operator: delete
  location: {file: "mistletoe/block_token.py", lines: [1003]}
  needs: ingredient
  undo:
    line: "insert mistletoe/block_token.py#584 before mistletoe/block_token.py#1003"
    statement: "replace mistletoe/block_token.py#558 with mistletoe/block_token.py#307"
    expression: "rewrite mistletoe/block_token.py#558 at 0..4 to return None"
  checksum: "1e861931ebe4"
  failing:
    - "test.test_block_token.TestDocument.test_store_footnote"
    - "test.test_block_token.TestFootnote.test_footnote_followed_by_paragraph"
    - "test.test_block_token.TestFootnote.test_footnotes_may_not_have_too_much_leading_space"
    - "test.test_block_token.TestFootnote.test_parse_simple"
