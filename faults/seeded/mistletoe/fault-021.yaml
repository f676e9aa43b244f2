# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/block_token.py", line: 1123, replace: {line: 1115}}
seeded:
  operator: replace
  location: {file: "mistletoe/block_token.py", lines: [1123]}
  needs: ingredient
  undo:
    line: "replace mistletoe/block_token.py#1122 with mistletoe/block_token.py#128"
    statement: "replace mistletoe/block_token.py#640 with mistletoe/block_token.py#36"
    expression: "rewrite mistletoe/block_token.py#640 at 0..24 to return line_buffer"
  checksum: "1e861931ebe4"
  failing:
    - "test.test_block_token.TestHtmlBlock.test_textarea_block_may_contain_blank_lines"
    - "test.test_block_token.TestLeafBlockTokenContentProperty.test_html_block"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_html_block"
    - "test.test_repr.TestRepr.test_htmlblock"
