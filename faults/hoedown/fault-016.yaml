# Written by `regraft seed` with seed 1.
id: "hoedown/fault-016"
subject: "subject.yaml"
edits:
  - {file: "misaka/hoedown/escape.c", line: 67, find: " size", replace: "= size"}
seeded:
  operator: expression
  family: operator
  location: {file: "misaka/hoedown/escape.c", lines: [67]}
  needs: rewrite
  undo:
    expression: "rewrite misaka/hoedown/escape.c#8 at 7..16 to i < size"
  checksum: "619f18252efb"
  failing:
    - "Amps and angle encoding"
