# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/block_token.py", line: 274, delete: true}
seeded:
  operator: delete
  location: {file: "mistletoe/block_token.py", lines: [272, 274]}
  needs: ingredient
  undo:
    statement: "insert mistletoe/block_token.py#112 before mistletoe/block_token.py#111"
    expression: "precede mistletoe/block_token.py#111 with prepend += 1"
  checksum: "1e861931ebe4"
  failing:
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_block_quote"
