# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-024"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/block_token.py", line: 786, insert_before: {line: 788}}
seeded:
  operator: insert
  location: {file: "mistletoe/block_token.py", lines: [786]}
  needs: deletion
  undo:
    line: "delete mistletoe/block_token.py#785"
    statement: "delete mistletoe/block_token.py#441"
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
