# Written by `regraft seed` with seed 1.
id: "hoedown/fault-008"
subject: "subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 202, find: ";", replace: " + 1;"}
seeded:
  operator: expression
  family: off_by_one
  location: {file: "misaka/hoedown/document.c", lines: [202]}
  needs: ingredient
  undo:
    line: "replace misaka/hoedown/document.c#201 with misaka/hoedown/document.c#250"
    statement: "replace misaka/hoedown/document.c#48 with misaka/hoedown/document.c#74"
    expression: "rewrite misaka/hoedown/document.c#48 at 10..44 to hash_link_ref(name%2C name_size)"
  checksum: "74d0b429a567"
  failing:
    - "Amps and angle encoding"
    - "Links, reference style"
    - "Links, shortcut references"
    - "Literal quotes in titles"
    - "Markdown Documentation - Basics"
    - "Markdown Documentation - Syntax"
