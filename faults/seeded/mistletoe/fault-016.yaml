# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/markdown_renderer.py", line: 483, insert_before: {line: 499}}
seeded:
  operator: insert
  location: {file: "mistletoe/markdown_renderer.py", lines: [483]}
  needs: deletion
  undo:
    line: "delete mistletoe/markdown_renderer.py#482"
    statement: "delete mistletoe/markdown_renderer.py#197"
  checksum: "20ce6bbcfdcb"
  failing:
    - "test.test_markdown_renderer.TestMarkdownFormatting.test_wordwrap_paragraph_in_block_quote"
    - "test.test_markdown_renderer.TestMarkdownFormatting.test_wordwrap_paragraph_in_list"
    - "test.test_markdown_renderer.TestMarkdownFormatting.test_wordwrap_paragraph_with_emphasized_words"
    - "test.test_markdown_renderer.TestMarkdownFormatting.test_wordwrap_paragraph_with_hard_line_breaks"
    - "test.test_markdown_renderer.TestMarkdownFormatting.test_wordwrap_paragraph_with_inline_code"
    - "test.test_markdown_renderer.TestMarkdownFormatting.test_wordwrap_paragraph_with_link"
    - "test.test_markdown_renderer.TestMarkdownFormatting.test_wordwrap_plain_paragraph"
    - "test.test_markdown_renderer.TestMarkdownFormatting.test_wordwrap_text_in_link_reference_definition"
    - "test.test_markdown_renderer.TestMarkdownFormatting.test_wordwrap_text_in_setext_heading"
