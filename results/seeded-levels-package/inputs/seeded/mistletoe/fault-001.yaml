# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-001"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/html_renderer.py", line: 164, delete: true}
  - {file: "mistletoe/html_renderer.py", line: 160, insert_after: {line: 164}}
seeded:
  operator: move
  location: {file: "mistletoe/html_renderer.py", lines: [161, 164]}
  needs: move
  undo:
    statement: "insert mistletoe/html_renderer.py#114 after mistletoe/html_renderer.py#117; delete mistletoe/html_renderer.py#114"
  checksum: "0601e2072dd5"
  failing:
    - "test_html_renderer.TestHTMLRenderer.test_table_with_header"
    - "test_html_renderer.TestHTMLRenderer.test_table_without_header"
