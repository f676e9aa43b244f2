# Written by `regraft seed` with seed 0.
id: "statements/fault-003"
subject: "../subject.yaml"
edits:
  - {file: "misaka/hoedown/html.c", line: 275, insert_after: {line: 271}}
seeded:
  operator: insert
  location: {file: "misaka/hoedown/html.c", lines: [276]}
  needs: deletion
  undo:
    line: "delete misaka/hoedown/html.c#275"
    statement: "delete misaka/hoedown/html.c#152"
  checksum: "0011949710b0"
  failing:
    - "Auto links"
    - "Markdown Documentation - Syntax"
    - "Ordered and unordered lists"
    - "Tabs"
    - "Tidyness"
