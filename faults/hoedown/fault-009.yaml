# Written by `regraft seed` with seed 1.
id: "hoedown/fault-009"
subject: "subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 434, find: "++", replace: "--"}
seeded:
  operator: expression
  family: operator
  location: {file: "misaka/hoedown/document.c", lines: [434]}
  needs: ingredient
  undo:
    line: "replace misaka/hoedown/document.c#433 with misaka/hoedown/document.c#169"
    statement: "replace misaka/hoedown/document.c#157 with misaka/hoedown/document.c#33"
    expression: "rewrite misaka/hoedown/document.c#157 at 0..3 to i++"
  checksum: "74d0b429a567"
  failing:
    - "Auto links"
