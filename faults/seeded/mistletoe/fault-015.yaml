# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/block_token.py", line: 869, to: 870, delete: true}
  - {file: "mistletoe/block_token.py", line: 907, insert_after: {line: 869, to: 870, indent_as: 900}}
seeded:
  operator: move
  location: {file: "mistletoe/block_token.py", lines: [868, 869, 906, 907]}
  needs: move
  undo:
    statement: "insert mistletoe/block_token.py#481 before mistletoe/block_token.py#461; delete mistletoe/block_token.py#481"
  checksum: "1e861931ebe4"
  failing:
    - "test.test_block_token.TestFootnote.test_content_after_title_not_allowed"
    - "test.test_block_token.TestFootnote.test_footnote_followed_by_paragraph"
    - "test.test_block_token.TestFootnote.test_footnotes_may_not_have_too_much_leading_space"
    - "test.test_block_token.TestFootnote.test_parse_opening_bracket_as_paragraph"
    - "test.test_block_token.TestFootnote.test_parse_opening_brackets_as_paragraph"
