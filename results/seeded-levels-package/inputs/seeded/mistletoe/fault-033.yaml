# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-033"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/block_token.py", line: 813, find: ":]", replace: " + 1:]"}
seeded:
  operator: expression
  family: off_by_one
  location: {file: "mistletoe/block_token.py", lines: [813]}
  needs: rewrite
  undo:
    expression: "rewrite mistletoe/block_token.py#465 at 29..39 to offset"
  checksum: "f7d6992a86f4"
  failing:
    - "test_ast_renderer.TestASTRenderer.test_footnotes"
    - "test_block_token.TestDocument.test_store_footnote"
    - "test_block_token.TestFootnote.test_parse_simple"
    - "test_block_token.TestFootnote.test_parse_with_para_right_after"
    - "test_block_token.TestFootnote.test_parse_with_title"
    - "test_html_renderer.TestHTMLRendererFootnotes.test_footnote_image"
    - "test_html_renderer.TestHTMLRendererFootnotes.test_footnote_link"
    - "test_latex_renderer.TestLaTeXFootnotes.test_footnote_image"
    - "test_latex_renderer.TestLaTeXFootnotes.test_footnote_link"
