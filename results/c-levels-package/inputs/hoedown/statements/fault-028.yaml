# Written by `regraft seed` with seed 0.
id: "statements/fault-028"
subject: "../subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 2021, delete: true}
  - {file: "misaka/hoedown/document.c", line: 2031, insert_after: {line: 2021}}
seeded:
  operator: move
  location: {file: "misaka/hoedown/document.c", lines: [2020, 2031]}
  needs: move
  undo:
    line: "insert misaka/hoedown/document.c#2030 before misaka/hoedown/document.c#2021; delete misaka/hoedown/document.c#2030"
  checksum: "74d0b429a567"
  failing:
    - "Markdown Documentation - Basics"
    - "Ordered and unordered lists"
