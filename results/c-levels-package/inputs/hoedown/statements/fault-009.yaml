# Written by `regraft seed` with seed 0.
id: "statements/fault-009"
subject: "../subject.yaml"
edits:
  - {file: "misaka/hoedown/html.c", line: 163, insert_after: {line: 163}}
seeded:
  operator: insert
  location: {file: "misaka/hoedown/html.c", lines: [164]}
  needs: deletion
  undo:
    line: "delete misaka/hoedown/html.c#163"
    statement: "delete misaka/hoedown/html.c#86"
  checksum: "0011949710b0"
  failing:
    - "Markdown Documentation - Basics"
    - "Markdown Documentation - Syntax"
