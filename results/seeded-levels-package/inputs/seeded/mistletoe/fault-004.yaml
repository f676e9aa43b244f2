# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-004"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/html_renderer.py", line: 124, replace: "            pass"}
  - {file: "mistletoe/html_renderer.py", line: 127, insert_after: {line: 124}}
seeded:
  operator: move
  location: {file: "mistletoe/html_renderer.py", lines: [124, 128]}
  needs: move
  undo:
    statement: "insert mistletoe/html_renderer.py#89 before mistletoe/html_renderer.py#86; delete mistletoe/html_renderer.py#89"
  checksum: "0601e2072dd5"
  failing:
    - "test_html_renderer.TestHTMLRenderer.test_block_code_no_language"
