# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/markdown_renderer.py", line: 459, replace: {line: 435}}
seeded:
  operator: replace
  location: {file: "mistletoe/markdown_renderer.py", lines: [459]}
  needs: ingredient
  undo:
    line: "replace mistletoe/markdown_renderer.py#458 with mistletoe/markdown_renderer.py#453"
    statement: "replace mistletoe/markdown_renderer.py#184 with mistletoe/markdown_renderer.py#181"
  checksum: "20ce6bbcfdcb"
  failing:
    - "test.test_markdown_renderer.TestMarkdownFormatting.test_wordwrap_paragraph_in_block_quote"
    - "test.test_markdown_renderer.TestMarkdownFormatting.test_wordwrap_paragraph_in_list"
    - "test.test_markdown_renderer.TestMarkdownFormatting.test_wordwrap_paragraph_with_emphasized_words"
    - "test.test_markdown_renderer.TestMarkdownFormatting.test_wordwrap_paragraph_with_hard_line_breaks"
    - "test.test_markdown_renderer.TestMarkdownFormatting.test_wordwrap_paragraph_with_html_span_on_own_line"
    - "test.test_markdown_renderer.TestMarkdownFormatting.test_wordwrap_paragraph_with_inline_code"
    - "test.test_markdown_renderer.TestMarkdownFormatting.test_wordwrap_paragraph_with_link"
    - "test.test_markdown_renderer.TestMarkdownFormatting.test_wordwrap_plain_paragraph"
    - "test.test_markdown_renderer.TestMarkdownFormatting.test_wordwrap_text_in_link_reference_definition"
    - "test.test_markdown_renderer.TestMarkdownFormatting.test_wordwrap_text_in_setext_heading"
