# Written by `regraft seed` with seed 0.
id: "statements/fault-021"
subject: "../subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 2190, replace: {line: 2171, to: 2172}}
seeded:
  operator: replace
  location: {file: "misaka/hoedown/document.c", lines: [2190, 2191]}
  needs: ingredient
  undo:
    statement: "replace misaka/hoedown/document.c#1186 with misaka/hoedown/document.c#1199"
  checksum: "74d0b429a567"
  failing:
    - "Inline HTML (Simple)"
    - "Inline HTML comments"
