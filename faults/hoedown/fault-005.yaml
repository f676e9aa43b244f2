# Written by `regraft seed` with seed 1.
id: "hoedown/fault-005"
subject: "subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 1264, find: ";", replace: " + 1;"}
seeded:
  operator: expression
  family: off_by_one
  location: {file: "misaka/hoedown/document.c", lines: [1264]}
  needs: ingredient
  undo:
    line: "replace misaka/hoedown/document.c#1263 with misaka/hoedown/document.c#1199"
    statement: "replace misaka/hoedown/document.c#665 with misaka/hoedown/document.c#621"
    expression: "rewrite misaka/hoedown/document.c#665 at 9..14 to i"
  checksum: "74d0b429a567"
  failing:
    - "Amps and angle encoding"
    - "Links, reference style"
    - "Links, shortcut references"
    - "Literal quotes in titles"
    - "Markdown Documentation - Basics"
    - "Markdown Documentation - Syntax"
