# Written by `regraft seed` with seed 1.
id: "hoedown/fault-019"
subject: "subject.yaml"
edits:
  - {file: "misaka/hoedown/html.c", line: 288, find: "ob-", replace: "content-"}
seeded:
  operator: expression
  family: variable
  location: {file: "misaka/hoedown/html.c", lines: [288]}
  needs: ingredient
  undo:
    line: "replace misaka/hoedown/html.c#287 with misaka/hoedown/html.c#97"
    statement: "replace misaka/hoedown/html.c#157 with misaka/hoedown/html.c#42"
    expression: "rewrite misaka/hoedown/html.c#157 at 4..11 to ob"
  checksum: "0011949710b0"
  failing:
    - "Amps and angle encoding"
    - "Auto links"
    - "Backslash escapes"
    - "Blockquotes with code blocks"
    - "Code Spans"
    - "Hard-wrapped paragraphs with list-like lines"
    - "Horizontal rules"
    - "Inline HTML (Advanced)"
    - "Inline HTML (Simple)"
    - "Inline HTML comments"
    - "Links, inline style"
    - "Links, reference style"
    - "Links, shortcut references"
    - "Literal quotes in titles"
    - "Nested blockquotes"
    - "Ordered and unordered lists"
    - "Strong and em together"
    - "Tabs"
    - "Tidyness"
