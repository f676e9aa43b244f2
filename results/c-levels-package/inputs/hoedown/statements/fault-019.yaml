# Written by `regraft seed` with seed 0.
id: "statements/fault-019"
subject: "../subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 2757, insert_after: {line: 2765}}
seeded:
  operator: insert
  location: {file: "misaka/hoedown/document.c", lines: [2758]}
  needs: deletion
  undo:
    line: "delete misaka/hoedown/document.c#2757"
    statement: "delete misaka/hoedown/document.c#1534"
  checksum: "74d0b429a567"
  failing:
    - "Auto links"
    - "Backslash escapes"
    - "Code Blocks"
    - "Horizontal rules"
    - "Inline HTML (Simple)"
    - "Inline HTML comments"
    - "Markdown Documentation - Syntax"
    - "Ordered and unordered lists"
    - "Tabs"
    - "Tidyness"
