# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-009"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/block_token.py", line: 812, delete: true}
  - {file: "mistletoe/block_token.py", line: 809, insert_after: {line: 812}}
seeded:
  operator: move
  location: {file: "mistletoe/block_token.py", lines: [810, 812, 813]}
  needs: move
  undo:
    line: "insert mistletoe/block_token.py#809 before mistletoe/block_token.py#812; delete mistletoe/block_token.py#809"
    statement: "insert mistletoe/block_token.py#463 before mistletoe/block_token.py#465; delete mistletoe/block_token.py#463"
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
