# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/block_token.py", line: 926, replace: {line: 886}}
seeded:
  operator: replace
  location: {file: "mistletoe/block_token.py", lines: [926]}
  needs: ingredient
  undo:
    line: "replace mistletoe/block_token.py#925 with mistletoe/block_token.py#904"
    statement: "replace mistletoe/block_token.py#494 with mistletoe/block_token.py#481"
    expression: "rewrite mistletoe/block_token.py#494 at 0..30 to return dest_end + eol_pos + 1%2C (label%2C dest%2C %22%22%2C dest_type%2C None)"
  checksum: "1e861931ebe4"
  failing:
    - "test.test_block_token.TestFootnote.test_content_after_title_not_allowed"
