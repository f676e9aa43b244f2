# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/block_token.py", line: 757, replace: "            pass"}
seeded:
  operator: delete
  location: {file: "mistletoe/block_token.py", lines: [757]}
  needs: ingredient
  undo:
    line: "insert mistletoe/block_token.py#184 before mistletoe/block_token.py#757"
    statement: "replace mistletoe/block_token.py#401 with mistletoe/block_token.py#61"
    expression: "rewrite mistletoe/block_token.py#401 at 0..4 to return False"
  checksum: "1e861931ebe4"
  failing:
    - "test.test_block_token.TestParagraph.test_parse_setext_heading"
    - "test.test_block_token.TestSetextHeading.test_next"
    - "test.test_block_token.TestTable.test_interrupt_paragraph_option"
    - "test.test_line_numbers.TestLineNumbers.test_main"
