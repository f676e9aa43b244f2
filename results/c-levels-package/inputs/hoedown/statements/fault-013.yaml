# Written by `regraft seed` with seed 0.
id: "statements/fault-013"
subject: "../subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 1963, insert_after: {line: 1954}}
seeded:
  operator: insert
  location: {file: "misaka/hoedown/document.c", lines: [1964]}
  needs: deletion
  undo:
    line: "delete misaka/hoedown/document.c#1963"
    statement: "delete misaka/hoedown/document.c#1069"
  checksum: "74d0b429a567"
  failing:
    - "Markdown Documentation - Syntax"
    - "Ordered and unordered lists"
