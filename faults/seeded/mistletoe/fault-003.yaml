# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/core_tokens.py", line: 298, replace: "                pass"}
  - {file: "mistletoe/core_tokens.py", line: 290, insert_before: {line: 298}}
seeded:
  operator: move
  location: {file: "mistletoe/core_tokens.py", lines: [290, 299]}
  needs: move
  undo:
    statement: "insert mistletoe/core_tokens.py#220 before mistletoe/core_tokens.py#229; delete mistletoe/core_tokens.py#220"
  checksum: "57fdf38c1a0f"
  failing:
    - "test.test_ast_renderer.TestAstRenderer.test_footnotes"
    - "test.test_html_renderer.TestHtmlRendererFootnotes.test_footnote_image"
    - "test.test_html_renderer.TestHtmlRendererFootnotes.test_footnote_link"
    - "test.test_latex_renderer.TestLaTeXFootnotes.test_footnote_image"
    - "test.test_latex_renderer.TestLaTeXFootnotes.test_footnote_link"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_bulleted_list"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_link_reference_definition"
