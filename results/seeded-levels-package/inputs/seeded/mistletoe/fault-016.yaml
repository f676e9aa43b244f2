# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-016"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/html_renderer.py", line: 51, delete: true}
seeded:
  operator: delete
  location: {file: "mistletoe/html_renderer.py", lines: [50]}
  needs: ingredient
  undo:
    line: "insert mistletoe/html_renderer.py#53 before mistletoe/html_renderer.py#51"
    statement: "insert mistletoe/html_renderer.py#32 after mistletoe/html_renderer.py#29"
    expression: "follow mistletoe/html_renderer.py#29 with return template.format(self.render_inner(token))"
  checksum: "0601e2072dd5"
  failing:
    - "test_html_renderer.TestHTMLRenderer.test_strong"
