# Written by `regraft seed` with seed 1.
id: "hoedown/fault-001"
subject: "subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 1555, find: "0", replace: "1"}
seeded:
  operator: expression
  family: constant
  location: {file: "misaka/hoedown/document.c", lines: [1555]}
  needs: ingredient
  undo:
    line: "replace misaka/hoedown/document.c#1554 with misaka/hoedown/document.c#335"
    statement: "replace misaka/hoedown/document.c#829 with misaka/hoedown/document.c#111"
    expression: "rewrite misaka/hoedown/document.c#829 at 11..12 to 0"
  checksum: "74d0b429a567"
  failing:
    - "Amps and angle encoding"
    - "Auto links"
    - "Blockquotes with code blocks"
    - "Markdown Documentation - Basics"
    - "Markdown Documentation - Syntax"
    - "Nested blockquotes"
    - "Tidyness"
