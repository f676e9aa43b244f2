# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-012"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/utils.py", line: 32, insert_after: {line: 29, to: 31}}
seeded:
  operator: insert
  location: {file: "mistletoe/utils.py", lines: [33]}
  needs: deletion
  undo:
    statement: "delete mistletoe/utils.py#16"
  checksum: "e770b3a40fe1"
  failing:
    - "test_traverse.TestTraverse.test_a"
