# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-005"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/latex_renderer.py", line: 129, find: "render_inner", replace: "render"}
seeded:
  operator: expression
  family: callee
  location: {file: "mistletoe/latex_renderer.py", lines: [129]}
  needs: ingredient
  undo:
    line: "replace mistletoe/latex_renderer.py#128 with mistletoe/latex_renderer.py#50"
    statement: "replace mistletoe/latex_renderer.py#90 with mistletoe/latex_renderer.py#33"
    expression: "rewrite mistletoe/latex_renderer.py#90 at 7..18 to self.render_inner"
  checksum: "e30ffd1216ec"
  failing:
    - "test_latex_renderer.TestLaTeXRenderer.test_table_cell"
