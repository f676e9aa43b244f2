# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-035"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/ast_renderer.py", line: 37, insert_before: {line: 41}}
seeded:
  operator: insert
  location: {file: "mistletoe/ast_renderer.py", lines: [37]}
  needs: deletion
  undo:
    line: "delete mistletoe/ast_renderer.py#36"
    statement: "delete mistletoe/ast_renderer.py#14"
  checksum: "ee4ecacf5221"
  failing:
    - "test_ast_renderer.TestASTRenderer.test"
    - "test_ast_renderer.TestASTRenderer.test_footnotes"
