# Written by `regraft seed` with seed 0.
id: "statements/fault-008"
subject: "../subject.yaml"
edits:
  - {file: "misaka/hoedown/html.c", line: 264, replace: {line: 262}}
seeded:
  operator: replace
  location: {file: "misaka/hoedown/html.c", lines: [264]}
  needs: ingredient
  undo:
    line: "replace misaka/hoedown/html.c#263 with misaka/hoedown/html.c#118"
    statement: "replace misaka/hoedown/html.c#143 with misaka/hoedown/html.c#56"
  checksum: "0011949710b0"
  failing:
    - "Auto links"
    - "Markdown Documentation - Syntax"
    - "Ordered and unordered lists"
    - "Tabs"
    - "Tidyness"
