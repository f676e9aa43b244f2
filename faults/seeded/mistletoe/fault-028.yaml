# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/markdown_renderer.py", line: 517, insert_after: {line: 515, to: 519}}
seeded:
  operator: insert
  location: {file: "mistletoe/markdown_renderer.py", lines: [518, 519, 520, 522]}
  needs: deletion
  undo:
    statement: "delete mistletoe/markdown_renderer.py#219"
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
