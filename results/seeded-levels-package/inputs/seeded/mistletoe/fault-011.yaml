# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-011"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/block_token.py", line: 663, insert_before: {line: 664}}
seeded:
  operator: insert
  location: {file: "mistletoe/block_token.py", lines: [663]}
  needs: deletion
  undo:
    line: "delete mistletoe/block_token.py#662"
    statement: "delete mistletoe/block_token.py#362"
  checksum: "f7d6992a86f4"
  failing:
    - "test_block_token.TestTable.test_easy_table"
    - "test_block_token.TestTable.test_match"
