# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/markdown_renderer.py", line: 454, delete: true}
seeded:
  operator: delete
  location: {file: "mistletoe/markdown_renderer.py", lines: [453]}
  needs: ingredient
  undo:
    line: "insert mistletoe/markdown_renderer.py#457 before mistletoe/markdown_renderer.py#454"
    statement: "insert mistletoe/markdown_renderer.py#183 after mistletoe/markdown_renderer.py#180"
    expression: "follow mistletoe/markdown_renderer.py#180 with continue"
  checksum: "20ce6bbcfdcb"
  failing:
    - "test.test_markdown_renderer.TestMarkdownFormatting.test_wordwrap_paragraph_with_hard_line_breaks"
    - "test.test_markdown_renderer.TestMarkdownFormatting.test_wordwrap_paragraph_with_html_span_on_own_line"
