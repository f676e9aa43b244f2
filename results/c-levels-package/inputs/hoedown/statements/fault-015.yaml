# Written by `regraft seed` with seed 0.
id: "statements/fault-015"
subject: "../subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 2209, delete: true}
seeded:
  operator: delete
  location: {file: "misaka/hoedown/document.c", lines: [2208]}
  needs: ingredient
  undo:
    line: "insert misaka/hoedown/document.c#2191 before misaka/hoedown/document.c#2208"
    statement: "replace misaka/hoedown/document.c#1197 with misaka/hoedown/document.c#1185"
  checksum: "74d0b429a567"
  failing:
    - "Inline HTML (Simple)"
