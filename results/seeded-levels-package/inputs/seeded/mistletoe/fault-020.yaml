# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-020"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/html_renderer.py", line: 44, to: 46, delete: true}
  - {file: "mistletoe/html_renderer.py", line: 47, insert_after: {line: 44, to: 46}}
seeded:
  operator: move
  location: {file: "mistletoe/html_renderer.py", lines: [44, 45]}
  needs: move
  undo:
    line: "insert mistletoe/html_renderer.py#43 before mistletoe/html_renderer.py#48; delete mistletoe/html_renderer.py#43"
    statement: "insert mistletoe/html_renderer.py#25 before mistletoe/html_renderer.py#24; delete mistletoe/html_renderer.py#25"
  checksum: "0601e2072dd5"
  failing:
    - "test_html_renderer.TestHTMLRenderer.test_image"
    - "test_html_renderer.TestHTMLRendererFootnotes.test_footnote_image"
