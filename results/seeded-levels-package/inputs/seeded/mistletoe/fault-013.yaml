# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-013"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/latex_renderer.py", line: 92, delete: true}
seeded:
  operator: delete
  location: {file: "mistletoe/latex_renderer.py", lines: [91, 92]}
  needs: ingredient
  undo:
    line: "insert mistletoe/latex_renderer.py#38 before mistletoe/latex_renderer.py#91"
    statement: "insert mistletoe/latex_renderer.py#25 before mistletoe/latex_renderer.py#61"
  checksum: "e30ffd1216ec"
  failing:
    - "test_latex_renderer.TestLaTeXRenderer.test_list_item"
