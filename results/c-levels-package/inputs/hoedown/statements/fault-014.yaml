# Written by `regraft seed` with seed 0.
id: "statements/fault-014"
subject: "../subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 1835, delete: true}
  - {file: "misaka/hoedown/document.c", line: 1825, insert_after: {line: 1835, indent_as: 1819}}
seeded:
  operator: move
  location: {file: "misaka/hoedown/document.c", lines: [1826, 1835]}
  needs: move
  undo:
    line: "insert misaka/hoedown/document.c#1825 before misaka/hoedown/document.c#1836; delete misaka/hoedown/document.c#1825"
  checksum: "74d0b429a567"
  failing:
    - "Backslash escapes"
    - "Blockquotes with code blocks"
    - "Code Blocks"
    - "Horizontal rules"
    - "Inline HTML (Simple)"
    - "Links, reference style"
    - "Markdown Documentation - Basics"
    - "Markdown Documentation - Syntax"
    - "Tabs"
