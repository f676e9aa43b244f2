# Written by `regraft seed` with seed 0.
id: "statements/fault-027"
subject: "../subject.yaml"
edits:
  - {file: "misaka/hoedown/html.c", line: 220, delete: true}
seeded:
  operator: delete
  location: {file: "misaka/hoedown/html.c", lines: [219]}
  needs: ingredient
  undo:
    line: "insert misaka/hoedown/html.c#344 before misaka/hoedown/html.c#220"
  checksum: "0011949710b0"
  failing:
    - "Markdown Documentation - Basics"
    - "Markdown Documentation - Syntax"
    - "Ordered and unordered lists"
