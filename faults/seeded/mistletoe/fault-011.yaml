# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/block_token.py", line: 978, find: "break", replace: "continue"}
seeded:
  operator: expression
  family: form
  location: {file: "mistletoe/block_token.py", lines: [978]}
  needs: ingredient
  undo:
    line: "replace mistletoe/block_token.py#977 with mistletoe/block_token.py#668"
    statement: "replace mistletoe/block_token.py#536 with mistletoe/block_token.py#34"
    expression: "rewrite mistletoe/block_token.py#536 at 0..8 to break"
  checksum: "1e861931ebe4"
  failing:
    - "test.test_block_token.TestDocument.test_store_footnote"
    - "test.test_block_token.TestFootnote.test_content_after_title_not_allowed"
    - "test.test_block_token.TestFootnote.test_footnote_followed_by_paragraph"
    - "test.test_block_token.TestFootnote.test_footnotes_may_not_have_too_much_leading_space"
    - "test.test_block_token.TestFootnote.test_parse_simple"
    - "test.test_block_token.TestFootnote.test_parse_with_title"
    - "test.test_html_renderer.TestHtmlRendererFootnotes.test_footnote_image"
    - "test.test_latex_renderer.TestLaTeXFootnotes.test_footnote_image"
    - "test.test_line_numbers.TestLineNumbers.test_main"
    - "test.test_markdown_renderer.TestMarkdownFormatting.test_wordwrap_text_in_link_reference_definition"
