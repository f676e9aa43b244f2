# Written by `regraft seed` with seed 1.
id: "hoedown/fault-003"
subject: "subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 2721, find: ";", replace: " + 1;"}
seeded:
  operator: expression
  family: off_by_one
  location: {file: "misaka/hoedown/document.c", lines: [2721]}
  needs: ingredient
  undo:
    statement: "replace misaka/hoedown/document.c#1516 with misaka/hoedown/document.c#1510"
    expression: "rewrite misaka/hoedown/document.c#1516 at 12..17 to i"
  checksum: "74d0b429a567"
  failing:
    - "Amps and angle encoding"
    - "Links, reference style"
    - "Literal quotes in titles"
    - "Markdown Documentation - Basics"
