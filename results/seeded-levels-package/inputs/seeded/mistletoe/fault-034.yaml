# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-034"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/html_renderer.py", line: 165, find: "=", replace: "+="}
seeded:
  operator: expression
  family: operator
  location: {file: "mistletoe/html_renderer.py", lines: [165]}
  needs: rewrite
  undo:
    expression: "rewrite mistletoe/html_renderer.py#118 at 14..16 to ="
  checksum: "0601e2072dd5"
  failing:
    - "test_html_renderer.TestHTMLRenderer.test_table_without_header"
