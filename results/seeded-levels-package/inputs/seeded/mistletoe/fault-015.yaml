# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-015"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/ast_renderer.py", line: 28, find: "{}", replace: "None"}
seeded:
  operator: expression
  family: constant
  location: {file: "mistletoe/ast_renderer.py", lines: [28]}
  needs: rewrite
  undo:
    expression: "rewrite mistletoe/ast_renderer.py#11 at 7..11 to {}"
  checksum: "ee4ecacf5221"
  failing:
    - "test_ast_renderer.TestASTRenderer.test"
    - "test_ast_renderer.TestASTRenderer.test_footnotes"
