# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/latex_renderer.py", line: 88, find: "self.render_inner(token)", replace: "token"}
seeded:
  operator: expression
  family: unwrap
  location: {file: "mistletoe/latex_renderer.py", lines: [88]}
  needs: ingredient
  undo:
    line: "replace mistletoe/latex_renderer.py#87 with mistletoe/latex_renderer.py#62"
    statement: "replace mistletoe/latex_renderer.py#55 with mistletoe/latex_renderer.py#40"
    expression: "rewrite mistletoe/latex_renderer.py#55 at 8..13 to self.render_inner(token)"
  checksum: "e9a2b3829cea"
  failing:
    - "test.test_latex_renderer.TestLaTeXRenderer.test_heading"
