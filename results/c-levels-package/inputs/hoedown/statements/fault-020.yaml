# Written by `regraft seed` with seed 0.
id: "statements/fault-020"
subject: "../subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 853, to: 854, delete: true}
seeded:
  operator: delete
  location: {file: "misaka/hoedown/document.c", lines: [852, 854]}
  needs: ingredient
  undo:
    statement: "insert misaka/hoedown/document.c#431 before misaka/hoedown/document.c#404"
  checksum: "74d0b429a567"
  failing:
    - "Backslash escapes"
    - "Code Spans"
    - "Markdown Documentation - Syntax"
