# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/markdown_renderer.py", line: 179, insert_before: {line: 189}}
seeded:
  operator: insert
  location: {file: "mistletoe/markdown_renderer.py", lines: [179]}
  needs: deletion
  undo:
    line: "delete mistletoe/markdown_renderer.py#178"
    statement: "delete mistletoe/markdown_renderer.py#67"
  checksum: "20ce6bbcfdcb"
  failing:
    - "test.test_markdown_renderer.TestMarkdownFormatting.test_wordwrap_paragraph_with_link"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_bulleted_list"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_images_and_links"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_link_reference_definition"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_multiline_fragment"
