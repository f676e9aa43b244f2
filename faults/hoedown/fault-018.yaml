# Written by `regraft seed` with seed 1.
id: "hoedown/fault-018"
subject: "subject.yaml"
edits:
  - {file: "misaka/hoedown/html.c", line: 736, find: ";", replace: " + 1;"}
seeded:
  operator: expression
  family: off_by_one
  location: {file: "misaka/hoedown/html.c", lines: [736]}
  needs: ingredient
  undo:
    line: "replace misaka/hoedown/html.c#735 with misaka/hoedown/html.c#671"
    statement: "replace misaka/hoedown/html.c#375 with misaka/hoedown/html.c#363"
    expression: "rewrite misaka/hoedown/html.c#375 at 32..49 to nesting_level"
  checksum: "0011949710b0"
  failing:
    - "Markdown Documentation - Basics"
    - "Markdown Documentation - Syntax"
