# Written by `regraft seed` with seed 1.
id: "hoedown/fault-017"
subject: "subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 2145, find: "continue", replace: "break"}
seeded:
  operator: expression
  family: form
  location: {file: "misaka/hoedown/document.c", lines: [2145]}
  needs: ingredient
  undo:
    statement: "replace misaka/hoedown/document.c#1160 with misaka/hoedown/document.c#132"
    expression: "rewrite misaka/hoedown/document.c#1160 at 0..5 to continue"
  checksum: "74d0b429a567"
  failing:
    - "Inline HTML (Simple)"
    - "Markdown Documentation - Basics"
    - "Markdown Documentation - Syntax"
