# Written by `regraft seed` with seed 1.
id: "hoedown/fault-011"
subject: "subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 1132, find: "']'", replace: "0"}
seeded:
  operator: expression
  family: constant
  location: {file: "misaka/hoedown/document.c", lines: [1132]}
  needs: rewrite
  undo:
    expression: "rewrite misaka/hoedown/document.c#575 at 40..41 to ']'"
  checksum: "74d0b429a567"
  failing:
    - "Amps and angle encoding"
    - "Links, inline style"
    - "Links, reference style"
    - "Links, shortcut references"
    - "Literal quotes in titles"
    - "Markdown Documentation - Basics"
    - "Markdown Documentation - Syntax"
