# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/block_token.py", line: 381, delete: true}
seeded:
  operator: delete
  location: {file: "mistletoe/block_token.py", lines: [378]}
  needs: ingredient
  undo:
    line: "insert mistletoe/block_token.py#442 before mistletoe/block_token.py#381"
    statement: "insert mistletoe/block_token.py#222 after mistletoe/block_token.py#177"
  checksum: "1e861931ebe4"
  failing:
    - "test.test_block_token.TestLeafBlockTokenContentProperty.test_block_code"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_blank_lines_following_code_block"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_code_blocks"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_list_item_indentation_after_leader_normalized"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_list_item_indentation_after_leader_preserved"
