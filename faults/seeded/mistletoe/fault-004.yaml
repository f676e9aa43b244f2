# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/ast_renderer.py", line: 30, find: "{}", replace: "None"}
seeded:
  operator: expression
  family: constant
  location: {file: "mistletoe/ast_renderer.py", lines: [30]}
  needs: rewrite
  undo:
    expression: "rewrite mistletoe/ast_renderer.py#11 at 7..11 to {}"
  checksum: "c5696def74de"
  failing:
    - "test.test_ast_renderer.TestAstRenderer.test"
    - "test.test_ast_renderer.TestAstRenderer.test_footnotes"
    - "test.test_ast_renderer.TestAstRenderer.test_table"
