# Written by `regraft seed` with seed 1.
id: "hoedown/fault-010"
subject: "subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 1211, find: "0", replace: "1"}
seeded:
  operator: expression
  family: constant
  location: {file: "misaka/hoedown/document.c", lines: [1211]}
  needs: rewrite
  undo:
    expression: "rewrite misaka/hoedown/document.c#631 at 11..12 to 0"
  checksum: "74d0b429a567"
  failing:
    - "Links, inline style"
    - "Literal quotes in titles"
