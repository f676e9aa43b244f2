# Written by `regraft seed` with seed 0.
id: "statements/fault-010"
subject: "../subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 1410, replace: {line: 1427}}
seeded:
  operator: replace
  location: {file: "misaka/hoedown/document.c", lines: [1410]}
  needs: ingredient
  undo:
    line: "replace misaka/hoedown/document.c#1409 with misaka/hoedown/document.c#405"
    statement: "replace misaka/hoedown/document.c#737 with misaka/hoedown/document.c#141"
  checksum: "74d0b429a567"
  failing:
    - "Horizontal rules"
    - "Links, reference style"
    - "Markdown Documentation - Syntax"
    - "Ordered and unordered lists"
