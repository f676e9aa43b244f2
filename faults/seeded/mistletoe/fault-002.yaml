# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/span_tokenizer.py", line: 46, insert_before: {line: 49}}
seeded:
  operator: insert
  location: {file: "mistletoe/span_tokenizer.py", lines: [46]}
  needs: deletion
  undo:
    line: "delete mistletoe/span_tokenizer.py#45"
    statement: "delete mistletoe/span_tokenizer.py#29"
  checksum: "20e924a7e8d0"
  failing:
    - "test.test_markdown_renderer.TestMarkdownFormatting.test_wordwrap_paragraph_with_link"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_images_and_links"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_multiline_fragment"
