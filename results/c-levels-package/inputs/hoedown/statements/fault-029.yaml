# Written by `regraft seed` with seed 0.
id: "statements/fault-029"
subject: "../subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 1811, delete: true}
  - {file: "misaka/hoedown/document.c", line: 1829, insert_before: {line: 1811}}
seeded:
  operator: move
  location: {file: "misaka/hoedown/document.c", lines: [1810, 1812, 1828]}
  needs: move
  undo:
    line: "insert misaka/hoedown/document.c#1827 before misaka/hoedown/document.c#1811; delete misaka/hoedown/document.c#1827"
    statement: "insert misaka/hoedown/document.c#996 before misaka/hoedown/document.c#987; delete misaka/hoedown/document.c#996"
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
