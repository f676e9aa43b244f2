# Written by `regraft seed` with seed 0.
id: "statements/fault-005"
subject: "../subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 685, delete: true}
  - {file: "misaka/hoedown/document.c", line: 670, insert_after: {line: 685}}
seeded:
  operator: move
  location: {file: "misaka/hoedown/document.c", lines: [671, 685]}
  needs: move
  undo:
    line: "insert misaka/hoedown/document.c#670 before misaka/hoedown/document.c#685; delete misaka/hoedown/document.c#670"
    statement: "insert misaka/hoedown/document.c#306 after misaka/hoedown/document.c#316; delete misaka/hoedown/document.c#306"
  checksum: "74d0b429a567"
  failing:
    - "Markdown Documentation - Basics"
    - "Markdown Documentation - Syntax"
