# Written by `regraft seed` with seed 1.
id: "hoedown/fault-007"
subject: "subject.yaml"
edits:
  - {file: "misaka/hoedown/html.c", line: 225, find: ")", replace: " + 1)"}
seeded:
  operator: expression
  family: off_by_one
  location: {file: "misaka/hoedown/html.c", lines: [225]}
  needs: rewrite
  undo:
    expression: "rewrite misaka/hoedown/html.c#118 at 35..44 to level"
  checksum: "0011949710b0"
  failing:
    - "Markdown Documentation - Basics"
    - "Markdown Documentation - Syntax"
    - "Ordered and unordered lists"
