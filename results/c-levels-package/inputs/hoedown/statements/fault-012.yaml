# Written by `regraft seed` with seed 0.
id: "statements/fault-012"
subject: "../subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 1261, delete: true}
seeded:
  operator: delete
  location: {file: "misaka/hoedown/document.c", lines: [1260, 1261]}
  needs: ingredient
  undo:
    line: "insert misaka/hoedown/document.c#1180 before misaka/hoedown/document.c#1260"
    statement: "insert misaka/hoedown/document.c#603 before misaka/hoedown/document.c#660"
  checksum: "74d0b429a567"
  failing:
    - "Amps and angle encoding"
    - "Links, reference style"
    - "Links, shortcut references"
    - "Literal quotes in titles"
    - "Markdown Documentation - Basics"
    - "Markdown Documentation - Syntax"
