# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/markdown_renderer.py", line: 326, to: 328, delete: true}
seeded:
  operator: delete
  location: {file: "mistletoe/markdown_renderer.py", lines: [323, 326]}
  needs: ingredient
  undo:
    statement: "insert mistletoe/markdown_renderer.py#107 before mistletoe/markdown_renderer.py#128"
  checksum: "20ce6bbcfdcb"
  failing:
    - "test.test_markdown_renderer.TestMarkdownFormatting.test_wordwrap_paragraph_in_list"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_block_quote"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_bulleted_list"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_code_blocks"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_html_block"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_list_item_indentation_after_leader_normalized"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_list_item_indentation_after_leader_preserved"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_list_item_margin_indentation_normalized"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_list_item_margin_indentation_preserved"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_numbered_list"
