# Written by `regraft seed` with seed 0.
id: "statements/fault-017"
subject: "../subject.yaml"
edits:
  - {file: "misaka/hoedown/html.c", line: 109, insert_before: {line: 105}}
seeded:
  operator: insert
  location: {file: "misaka/hoedown/html.c", lines: [109]}
  needs: deletion
  undo:
    line: "delete misaka/hoedown/html.c#108"
  checksum: "0011949710b0"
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
