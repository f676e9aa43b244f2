# Written by `regraft seed` with seed 1.
id: "hoedown/fault-013"
subject: "subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 206, find: ";", replace: "->next;"}
seeded:
  operator: expression
  family: variable
  location: {file: "misaka/hoedown/document.c", lines: [206]}
  needs: ingredient
  undo:
    line: "replace misaka/hoedown/document.c#205 with misaka/hoedown/document.c#218"
    statement: "replace misaka/hoedown/document.c#51 with misaka/hoedown/document.c#58"
    expression: "rewrite misaka/hoedown/document.c#51 at 7..16 to ref"
  checksum: "74d0b429a567"
  failing:
    - "Amps and angle encoding"
    - "Links, reference style"
    - "Links, shortcut references"
    - "Literal quotes in titles"
    - "Markdown Documentation - Basics"
    - "Markdown Documentation - Syntax"
