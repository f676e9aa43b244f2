# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-026"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/core_tokens.py", line: 396, insert_before: {line: 397, to: 398}}
seeded:
  operator: insert
  location: {file: "mistletoe/core_tokens.py", lines: [396, 397]}
  needs: deletion
  undo:
    statement: "delete mistletoe/core_tokens.py#293"
  checksum: "b327aaea2bef"
  failing:
    - "test_ast_renderer.TestASTRenderer.test_footnotes"
    - "test_core_tokens.TestCoreTokens.test_deactivate_delimiters"
    - "test_html_renderer.TestHTMLRendererFootnotes.test_footnote_link"
    - "test_latex_renderer.TestLaTeXFootnotes.test_footnote_link"
    - "test_span_token.TestLink.test_parse"
    - "test_span_token.TestLink.test_parse_children"
    - "test_span_token.TestLink.test_parse_multi_links"
    - "test_traverse.TestTraverse.test_a"
