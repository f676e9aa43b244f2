# Written by `regraft seed` with seed 1.
id: "hoedown/fault-004"
subject: "subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 2762, find: " size", replace: "= size"}
seeded:
  operator: expression
  family: operator
  location: {file: "misaka/hoedown/document.c", lines: [2762]}
  needs: rewrite
  undo:
    expression: "rewrite misaka/hoedown/document.c#1536 at 7..16 to i < size"
  checksum: "74d0b429a567"
  failing:
    - "Auto links"
    - "Backslash escapes"
    - "Blockquotes with code blocks"
    - "Code Blocks"
    - "Hard-wrapped paragraphs with list-like lines"
    - "Inline HTML (Advanced)"
    - "Inline HTML (Simple)"
    - "Inline HTML comments"
    - "Links, reference style"
    - "Links, shortcut references"
    - "Markdown Documentation - Basics"
    - "Markdown Documentation - Syntax"
    - "Ordered and unordered lists"
    - "Tabs"
    - "Tidyness"
