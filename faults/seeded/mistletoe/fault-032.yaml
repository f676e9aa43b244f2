# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/ast_renderer.py", line: 46, replace: "        pass"}
  - {file: "mistletoe/ast_renderer.py", line: 30, insert_after: {line: 46}}
seeded:
  operator: move
  location: {file: "mistletoe/ast_renderer.py", lines: [31, 47]}
  needs: move
  undo:
    statement: "insert mistletoe/ast_renderer.py#12 before mistletoe/ast_renderer.py#22; delete mistletoe/ast_renderer.py#12"
  checksum: "c5696def74de"
  failing:
    - "test.test_ast_renderer.TestAstRenderer.test"
    - "test.test_ast_renderer.TestAstRenderer.test_footnotes"
    - "test.test_ast_renderer.TestAstRenderer.test_table"
