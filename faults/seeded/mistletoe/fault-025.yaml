# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/markdown_renderer.py", line: 546, delete: true}
  - {file: "mistletoe/markdown_renderer.py", line: 548, insert_before: {line: 546}}
seeded:
  operator: move
  location: {file: "mistletoe/markdown_renderer.py", lines: [545, 546, 547]}
  needs: move
  undo:
    statement: "insert mistletoe/markdown_renderer.py#231 before mistletoe/markdown_renderer.py#230; delete mistletoe/markdown_renderer.py#231"
  checksum: "20ce6bbcfdcb"
  failing:
    - "test.test_markdown_renderer.TestMarkdownFormatting.test_wordwrap_tables"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_table"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_table_escapes_pipes_in_cells"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_table_with_varying_column_counts"
