# Written by `regraft seed` with seed 0.
id: "statements/fault-030"
subject: "../subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 971, insert_after: {line: 976}}
seeded:
  operator: insert
  location: {file: "misaka/hoedown/document.c", lines: [972]}
  needs: deletion
  undo:
    line: "delete misaka/hoedown/document.c#971"
  checksum: "74d0b429a567"
  failing:
    - "Amps and angle encoding"
