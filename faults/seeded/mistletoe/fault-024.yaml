# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/block_token.py", line: 403, replace: {line: 400}}
seeded:
  operator: replace
  location: {file: "mistletoe/block_token.py", lines: [403]}
  needs: ingredient
  undo:
    statement: "replace mistletoe/block_token.py#196 with mistletoe/block_token.py#190"
  checksum: "1e861931ebe4"
  failing:
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_blank_lines_following_code_block"
