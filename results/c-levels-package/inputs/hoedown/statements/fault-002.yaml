# Written by `regraft seed` with seed 0.
id: "statements/fault-002"
subject: "../subject.yaml"
edits:
  - {file: "misaka/hoedown/html.c", line: 69, delete: true}
seeded:
  operator: delete
  location: {file: "misaka/hoedown/html.c", lines: [67, 70]}
  needs: ingredient
  undo:
    line: "insert misaka/hoedown/html.c#237 before misaka/hoedown/html.c#69"
    statement: "insert misaka/hoedown/html.c#125 before misaka/hoedown/html.c#30"
  checksum: "0011949710b0"
  failing:
    - "Auto links"
