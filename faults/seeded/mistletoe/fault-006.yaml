# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/html_renderer.py", line: 176, insert_before: {line: 174}}
seeded:
  operator: insert
  location: {file: "mistletoe/html_renderer.py", lines: [176]}
  needs: deletion
  undo:
    line: "delete mistletoe/html_renderer.py#175"
    statement: "delete mistletoe/html_renderer.py#117"
  checksum: "5b7974ca344c"
  failing:
    - "test.test_html_renderer.TestHtmlRenderer.test_table_without_header"
