# Written by `regraft seed` with seed 0.
id: "statements/fault-007"
subject: "../subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 1200, delete: true}
seeded:
  operator: delete
  location: {file: "misaka/hoedown/document.c", lines: [1199, 1202]}
  needs: ingredient
  undo:
    line: "insert misaka/hoedown/document.c#1224 after misaka/hoedown/document.c#1198"
    statement: "insert misaka/hoedown/document.c#642 after misaka/hoedown/document.c#619"
  checksum: "74d0b429a567"
  failing:
    - "Amps and angle encoding"
    - "Links, inline style"
    - "Links, reference style"
    - "Literal quotes in titles"
    - "Markdown Documentation - Syntax"
