# Written by `regraft seed` with seed 1.
id: "hoedown/fault-020"
subject: "subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 1948, find: "has_inside_empty", replace: "in_empty"}
seeded:
  operator: expression
  family: variable
  location: {file: "misaka/hoedown/document.c", lines: [1948]}
  needs: rewrite
  undo:
    expression: "rewrite misaka/hoedown/document.c#1059 at 4..12 to has_inside_empty"
  checksum: "74d0b429a567"
  failing:
    - "Auto links"
    - "Markdown Documentation - Syntax"
    - "Ordered and unordered lists"
