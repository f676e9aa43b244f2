# Written by `regraft seed` with seed 0.
id: "statements/fault-001"
subject: "../subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 433, to: 434, delete: true}
  - {file: "misaka/hoedown/document.c", line: 464, insert_after: {line: 433, to: 434}}
seeded:
  operator: move
  location: {file: "misaka/hoedown/document.c", lines: [430, 434, 463, 464]}
  needs: move
  undo:
    statement: "insert misaka/hoedown/document.c#177 before misaka/hoedown/document.c#156; delete misaka/hoedown/document.c#177"
  checksum: "74d0b429a567"
  failing:
    - "Auto links"
