# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-032"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/utils.py", line: 31, insert_after: {line: 20, to: 21, indent_as: 26}}
seeded:
  operator: insert
  location: {file: "mistletoe/utils.py", lines: [32, 33]}
  needs: deletion
  undo:
    statement: "delete mistletoe/utils.py#15"
  checksum: "e770b3a40fe1"
  failing:
    - "test_traverse.TestTraverse.test_a"
