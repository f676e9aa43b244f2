# Written by `regraft seed` with seed 0.
id: "statements/fault-006"
subject: "../subject.yaml"
edits:
  - {file: "misaka/hoedown/html.c", line: 151, replace: {line: 154}}
seeded:
  operator: replace
  location: {file: "misaka/hoedown/html.c", lines: [151]}
  needs: ingredient
  undo:
    line: "replace misaka/hoedown/html.c#150 with misaka/hoedown/html.c#138"
    statement: "replace misaka/hoedown/html.c#76 with misaka/hoedown/html.c#57"
  checksum: "0011949710b0"
  failing:
    - "Markdown Documentation - Basics"
    - "Markdown Documentation - Syntax"
