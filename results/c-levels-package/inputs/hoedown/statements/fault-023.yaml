# Written by `regraft seed` with seed 0.
id: "statements/fault-023"
subject: "../subject.yaml"
edits:
  - {file: "misaka/hoedown/html.c", line: 255, delete: true}
  - {file: "misaka/hoedown/html.c", line: 236, insert_after: {line: 255}}
seeded:
  operator: move
  location: {file: "misaka/hoedown/html.c", lines: [237, 255, 256]}
  needs: move
  undo:
    line: "insert misaka/hoedown/html.c#236 before misaka/hoedown/html.c#255; delete misaka/hoedown/html.c#236"
    statement: "insert misaka/hoedown/html.c#125 before misaka/hoedown/html.c#138; delete misaka/hoedown/html.c#125"
  checksum: "0011949710b0"
  failing:
    - "Amps and angle encoding"
    - "Links, inline style"
    - "Links, reference style"
    - "Links, shortcut references"
    - "Literal quotes in titles"
    - "Markdown Documentation - Basics"
    - "Markdown Documentation - Syntax"
