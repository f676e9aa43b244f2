# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/block_token.py", line: 825, replace: {line: 823}}
seeded:
  operator: replace
  location: {file: "mistletoe/block_token.py", lines: [825]}
  needs: ingredient
  undo:
    line: "replace mistletoe/block_token.py#824 with mistletoe/block_token.py#178"
    statement: "replace mistletoe/block_token.py#434 with mistletoe/block_token.py#57"
  checksum: "1e861931ebe4"
  failing:
    - "test.test_ast_renderer.TestAstRenderer.test_table"
    - "test.test_block_token.TestTableCell.test_match"
    - "test.test_line_numbers.TestLineNumbers.test_main"
    - "test.test_markdown_renderer.TestMarkdownFormatting.test_wordwrap_tables"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_table"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_table_escapes_pipes_in_cells"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_table_with_narrow_column"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_table_with_varying_column_counts"
    - "test.test_repr.TestRepr.test_table"
