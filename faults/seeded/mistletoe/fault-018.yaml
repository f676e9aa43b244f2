# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/html_renderer.py", line: 60, replace: {line: 59}}
seeded:
  operator: replace
  location: {file: "mistletoe/html_renderer.py", lines: [60]}
  needs: ingredient
  undo:
    line: "replace mistletoe/html_renderer.py#59 with mistletoe/html_renderer.py#63"
    statement: "replace mistletoe/html_renderer.py#28 with mistletoe/html_renderer.py#31"
    expression: "rewrite mistletoe/html_renderer.py#28 at 0..32 to return template.format(self.render_inner(token))"
  checksum: "5b7974ca344c"
  failing:
    - "test.test_html_renderer.TestHtmlRenderer.test_strong"
