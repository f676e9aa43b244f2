# Written by `regraft seed` with seed 0.
id: "statements/fault-022"
subject: "../subject.yaml"
edits:
  - {file: "misaka/hoedown/html.c", line: 67, insert_before: {line: 87}}
seeded:
  operator: insert
  location: {file: "misaka/hoedown/html.c", lines: [67]}
  needs: deletion
  undo:
    line: "delete misaka/hoedown/html.c#66"
    statement: "delete misaka/hoedown/html.c#28"
  checksum: "0011949710b0"
  failing:
    - "Auto links"
