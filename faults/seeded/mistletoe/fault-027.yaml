# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/block_token.py", line: 774, to: 776, delete: true}
  - {file: "mistletoe/block_token.py", line: 762, insert_before: {line: 774, to: 776}}
seeded:
  operator: move
  location: {file: "mistletoe/block_token.py", lines: [762, 763, 764, 773, 778]}
  needs: move
  undo:
    statement: "insert mistletoe/block_token.py#404 before mistletoe/block_token.py#414; delete mistletoe/block_token.py#404"
  checksum: "1e861931ebe4"
  failing:
    - "test.test_block_token.TestParagraph.test_parse_interrupting_block_tokens"
    - "test.test_block_token.TestTable.test_not_easy_table"
    - "test.test_line_numbers.TestLineNumbers.test_main"
