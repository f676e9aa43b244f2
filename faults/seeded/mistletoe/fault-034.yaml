# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/latex_renderer.py", line: 39, insert_before: {line: 42, to: 44}}
seeded:
  operator: insert
  location: {file: "mistletoe/latex_renderer.py", lines: [39, 40, 41]}
  needs: deletion
  undo:
    statement: "delete mistletoe/latex_renderer.py#23"
  checksum: "e9a2b3829cea"
  failing:
    - "test.test_latex_renderer.TestLaTeXRenderer.test_inline_code"
