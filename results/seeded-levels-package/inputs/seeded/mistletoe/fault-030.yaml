# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-030"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/block_token.py", line: 577, replace: {line: 548}}
seeded:
  operator: replace
  location: {file: "mistletoe/block_token.py", lines: [577]}
  needs: ingredient
  undo:
    line: "replace mistletoe/block_token.py#576 with mistletoe/block_token.py#132"
    statement: "replace mistletoe/block_token.py#317 with mistletoe/block_token.py#34"
  checksum: "f7d6992a86f4"
  failing:
    - "test_block_token.TestList.test_different_markers"
    - "test_block_token.TestList.test_sublist"
    - "test_block_token.TestListItem.test_deep_list"
    - "test_block_token.TestListItem.test_loose_list"
    - "test_block_token.TestListItem.test_sublist"
    - "test_block_token.TestListItem.test_tokenize"
