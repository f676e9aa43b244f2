# Written by `regraft seed` with seed 1.
id: "hoedown/fault-002"
subject: "subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 1838, find: "beg", replace: "work->size"}
seeded:
  operator: expression
  family: variable
  location: {file: "misaka/hoedown/document.c", lines: [1838]}
  needs: ingredient
  undo:
    line: "replace misaka/hoedown/document.c#1837 with misaka/hoedown/document.c#1974"
    statement: "replace misaka/hoedown/document.c#1003 with misaka/hoedown/document.c#1074"
    expression: "rewrite misaka/hoedown/document.c#1003 at 7..17 to beg"
  checksum: "74d0b429a567"
  failing:
    - "Auto links"
    - "Backslash escapes"
    - "Blockquotes with code blocks"
    - "Code Blocks"
    - "Horizontal rules"
    - "Inline HTML (Simple)"
    - "Links, reference style"
    - "Markdown Documentation - Basics"
    - "Markdown Documentation - Syntax"
    - "Tabs"
