# Written by `regraft seed` with seed 0.
id: "statements/fault-011"
subject: "../subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 794, delete: true}
seeded:
  operator: delete
  location: {file: "misaka/hoedown/document.c", lines: [791]}
  needs: ingredient
  undo:
    line: "insert misaka/hoedown/document.c#1107 before misaka/hoedown/document.c#793"
    statement: "insert misaka/hoedown/document.c#561 after misaka/hoedown/document.c#373"
  checksum: "74d0b429a567"
  failing:
    - "Markdown Documentation - Basics"
    - "Markdown Documentation - Syntax"
