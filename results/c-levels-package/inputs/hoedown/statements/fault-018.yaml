# Written by `regraft seed` with seed 0.
id: "statements/fault-018"
subject: "../subject.yaml"
edits:
  - {file: "misaka/hoedown/document.c", line: 944, replace: {line: 939}}
seeded:
  operator: replace
  location: {file: "misaka/hoedown/document.c", lines: [944]}
  needs: ingredient
  undo:
    line: "replace misaka/hoedown/document.c#943 with misaka/hoedown/document.c#494"
    statement: "replace misaka/hoedown/document.c#462 with misaka/hoedown/document.c#197"
  checksum: "74d0b429a567"
  failing:
    - "Backslash escapes"
    - "Links, reference style"
    - "Markdown Documentation - Syntax"
