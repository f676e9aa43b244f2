# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-017"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/block_token.py", line: 467, replace: {line: 471}}
seeded:
  operator: replace
  location: {file: "mistletoe/block_token.py", lines: [467]}
  needs: ingredient
  undo:
    line: "replace mistletoe/block_token.py#466 with mistletoe/block_token.py#544"
    statement: "replace mistletoe/block_token.py#239 with mistletoe/block_token.py#291"
  checksum: "f7d6992a86f4"
  failing:
    - "test_block_token.TestList.test_different_markers"
    - "test_block_token.TestList.test_sublist"
    - "test_block_token.TestListItem.test_deep_list"
    - "test_block_token.TestListItem.test_loose_list"
    - "test_block_token.TestListItem.test_sublist"
    - "test_block_token.TestListItem.test_tight_list"
    - "test_block_token.TestListItem.test_tokenize"
