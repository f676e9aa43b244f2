# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/block_token.py", line: 408, delete: true}
  - {file: "mistletoe/block_token.py", line: 413, insert_before: {line: 408}}
seeded:
  operator: move
  location: {file: "mistletoe/block_token.py", lines: [406, 408, 412]}
  needs: move
  undo:
    statement: "insert mistletoe/block_token.py#203 before mistletoe/block_token.py#199; delete mistletoe/block_token.py#203"
  checksum: "1e861931ebe4"
  failing:
    - "test.test_block_token.TestBlockCode.test_parse_indented_code"
    - "test.test_block_token.TestBlockCode.test_parse_indented_code_with_blank_lines"
    - "test.test_block_token.TestFootnote.test_footnotes_may_not_have_too_much_leading_space"
    - "test.test_block_token.TestLeafBlockTokenContentProperty.test_block_code"
    - "test.test_block_token.TestListItem.test_list_items_starting_with_blank_line"
    - "test.test_block_token.TestListItem.test_list_with_code_block"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_blank_lines_following_code_block"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_code_blocks"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_list_item_indentation_after_leader_normalized"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_list_item_indentation_after_leader_preserved"
