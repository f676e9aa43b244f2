# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-010"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/latex_renderer.py", line: 99, delete: true}
  - {file: "mistletoe/latex_renderer.py", line: 101, insert_before: {line: 99}}
seeded:
  operator: move
  location: {file: "mistletoe/latex_renderer.py", lines: [97, 98, 101]}
  needs: move
  undo:
    line: "insert mistletoe/latex_renderer.py#99 before mistletoe/latex_renderer.py#98; delete mistletoe/latex_renderer.py#99"
    statement: "insert mistletoe/latex_renderer.py#67 after mistletoe/latex_renderer.py#66; delete mistletoe/latex_renderer.py#67"
  checksum: "e30ffd1216ec"
  failing:
    - "test_latex_renderer.TestLaTeXRenderer.test_table_with_header"
    - "test_latex_renderer.TestLaTeXRenderer.test_table_without_header"
