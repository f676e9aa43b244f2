# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-018"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/block_token.py", line: 838, find: "==", replace: "!="}
seeded:
  operator: expression
  family: operator
  location: {file: "mistletoe/block_token.py", lines: [838]}
  needs: rewrite
  undo:
    expression: "rewrite mistletoe/block_token.py#486 at 3..28 to string[new_offset] == '%22'"
  checksum: "f7d6992a86f4"
  failing:
    - "test_block_token.TestFootnote.test_parse_with_para_right_after"
    - "test_block_token.TestFootnote.test_parse_with_title"
    - "test_html_renderer.TestHTMLRendererFootnotes.test_footnote_image"
    - "test_latex_renderer.TestLaTeXFootnotes.test_footnote_image"
