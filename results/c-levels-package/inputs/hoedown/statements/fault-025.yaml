# Written by `regraft seed` with seed 0.
id: "statements/fault-025"
subject: "../subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 176, replace: {line: 172, to: 173}}
seeded:
  operator: replace
  location: {file: "misaka/hoedown/document.c", lines: [176, 177]}
  needs: ingredient
  undo:
    statement: "replace misaka/hoedown/document.c#37 with misaka/hoedown/document.c#125"
  checksum: "74d0b429a567"
  failing:
    - "Amps and angle encoding"
    - "Auto links"
    - "Links, inline style"
    - "Links, reference style"
    - "Links, shortcut references"
    - "Literal quotes in titles"
    - "Markdown Documentation - Basics"
    - "Markdown Documentation - Syntax"
