# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/block_token.py", line: 219, replace: {line: 216}}
seeded:
  operator: replace
  location: {file: "mistletoe/block_token.py", lines: [219]}
  needs: ingredient
  undo:
    line: "replace mistletoe/block_token.py#218 with mistletoe/block_token.py#178"
    statement: "replace mistletoe/block_token.py#80 with mistletoe/block_token.py#57"
  checksum: "1e861931ebe4"
  failing:
    - "test.test_block_token.TestSetextHeading.test_match"
    - "test.test_block_token.TestSetextHeading.test_next"
    - "test.test_line_numbers.TestLineNumbers.test_main"
    - "test.test_markdown_renderer.TestMarkdownFormatting.test_wordwrap_text_in_setext_heading"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_setext_headings"
