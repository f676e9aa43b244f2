# Written by `regraft seed` with seed 1.
id: "hoedown/fault-012"
subject: "subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 1596, find: "i + 1 ", replace: "size + 1 "}
seeded:
  operator: expression
  family: variable
  location: {file: "misaka/hoedown/document.c", lines: [1596]}
  needs: rewrite
  undo:
    expression: "rewrite misaka/hoedown/document.c#857 at 4..8 to i"
  checksum: "74d0b429a567"
  failing:
    - "Ordered and unordered lists"
