# Written by `regraft seed` with seed 1.
id: "hoedown/fault-006"
subject: "subject.yaml"
edits:
  - {file: "misaka/hoedown/buffer.c", line: 134, find: ");", replace: " + 1);"}
seeded:
  operator: expression
  family: off_by_one
  location: {file: "misaka/hoedown/buffer.c", lines: [134]}
  needs: rewrite
  undo:
    expression: "rewrite misaka/hoedown/buffer.c#62 at 46..61 to strlen(str)"
  checksum: "591fba3d3bd5"
  failing:
    - "Amps and angle encoding"
    - "Auto links"
    - "Backslash escapes"
    - "Blockquotes with code blocks"
    - "Code Spans"
    - "Hard-wrapped paragraphs with list-like lines"
    - "Horizontal rules"
    - "Inline HTML (Simple)"
    - "Links, reference style"
    - "Literal quotes in titles"
    - "Markdown Documentation - Basics"
    - "Markdown Documentation - Syntax"
    - "Ordered and unordered lists"
