# Written by `regraft seed` with seed 0.
id: "statements/fault-004"
subject: "../subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 2206, to: 2211, delete: true}
seeded:
  operator: delete
  location: {file: "misaka/hoedown/document.c", lines: [2205]}
  needs: ingredient
  undo:
    statement: "insert misaka/hoedown/document.c#1185 after misaka/hoedown/document.c#1196"
  checksum: "74d0b429a567"
  failing:
    - "Inline HTML (Simple)"
