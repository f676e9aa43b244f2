# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-027"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/html_renderer.py", line: 126, replace: {line: 122}}
seeded:
  operator: replace
  location: {file: "mistletoe/html_renderer.py", lines: [126]}
  needs: ingredient
  undo:
    line: "replace mistletoe/html_renderer.py#125 with mistletoe/html_renderer.py#136"
    statement: "replace mistletoe/html_renderer.py#87 with mistletoe/html_renderer.py#96"
  checksum: "0601e2072dd5"
  failing:
    - "test_html_renderer.TestHTMLRenderer.test_block_code_no_language"
