# Written by `regraft seed` with seed 1.
id: "hoedown/fault-015"
subject: "subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 1323, find: "if", replace: "else if"}
seeded:
  operator: expression
  family: form
  location: {file: "misaka/hoedown/document.c", lines: [1323]}
  needs: ingredient
  undo:
    line: "replace misaka/hoedown/document.c#1322 with misaka/hoedown/document.c#1305"
  checksum: "74d0b429a567"
  failing:
    - "Amps and angle encoding"
    - "Links, inline style"
    - "Links, reference style"
    - "Links, shortcut references"
    - "Literal quotes in titles"
    - "Markdown Documentation - Basics"
    - "Markdown Documentation - Syntax"
