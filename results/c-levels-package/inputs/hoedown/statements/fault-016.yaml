# Written by `regraft seed` with seed 0.
id: "statements/fault-016"
subject: "../subject.yaml"
edits:
  - {file: "misaka/hoedown/html.c", line: 127, replace: {line: 126}}
seeded:
  operator: replace
  location: {file: "misaka/hoedown/html.c", lines: [127]}
  needs: ingredient
  undo:
    statement: "replace misaka/hoedown/html.c#61 with misaka/hoedown/html.c#49"
  checksum: "0011949710b0"
  failing:
    - "Auto links"
    - "Backslash escapes"
    - "Code Spans"
    - "Markdown Documentation - Basics"
    - "Markdown Documentation - Syntax"
