# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-014"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/html_renderer.py", line: 141, replace: {line: 134}}
seeded:
  operator: replace
  location: {file: "mistletoe/html_renderer.py", lines: [141]}
  needs: ingredient
  undo:
    line: "replace mistletoe/html_renderer.py#140 with mistletoe/html_renderer.py#187"
    statement: "replace mistletoe/html_renderer.py#100 with mistletoe/html_renderer.py#138"
    expression: "rewrite mistletoe/html_renderer.py#100 at 0..68 to return template.format(tag=tag%2C attr=attr%2C inner=inner)"
  checksum: "0601e2072dd5"
  failing:
    - "test_html_renderer.TestHTMLRenderer.test_list"
