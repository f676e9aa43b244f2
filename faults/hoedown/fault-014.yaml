# Written by `regraft seed` with seed 1.
id: "hoedown/fault-014"
subject: "subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 943, find: "size", replace: "asize"}
seeded:
  operator: expression
  family: attribute
  location: {file: "misaka/hoedown/document.c", lines: [943]}
  needs: ingredient
  undo:
    line: "replace misaka/hoedown/document.c#942 with misaka/hoedown/document.c#949"
    statement: "replace misaka/hoedown/document.c#461 with misaka/hoedown/document.c#467"
    expression: "rewrite misaka/hoedown/document.c#461 at 0..10 to work.size"
  checksum: "74d0b429a567"
  failing:
    - "Backslash escapes"
    - "Links, reference style"
    - "Markdown Documentation - Syntax"
