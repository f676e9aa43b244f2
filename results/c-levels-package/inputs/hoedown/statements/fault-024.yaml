# Written by `regraft seed` with seed 0.
id: "statements/fault-024"
subject: "../subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 684, insert_after: {line: 680}}
seeded:
  operator: insert
  location: {file: "misaka/hoedown/document.c", lines: [685]}
  needs: deletion
  undo:
    line: "delete misaka/hoedown/document.c#684"
    statement: "delete misaka/hoedown/document.c#316"
  checksum: "74d0b429a567"
  failing:
    - "Markdown Documentation - Basics"
    - "Markdown Documentation - Syntax"
