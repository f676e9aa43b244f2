# Written by `regraft seed` with seed 0.
id: "statements/fault-026"
subject: "../subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 1562, delete: true}
  - {file: "misaka/hoedown/document.c", line: 1567, insert_after: {line: 1562}}
seeded:
  operator: move
  location: {file: "misaka/hoedown/document.c", lines: [1561, 1567]}
  needs: move
  undo:
    line: "insert misaka/hoedown/document.c#1566 before misaka/hoedown/document.c#1562; delete misaka/hoedown/document.c#1566"
  checksum: "74d0b429a567"
  failing:
    - "Blockquotes with code blocks"
    - "Nested blockquotes"
