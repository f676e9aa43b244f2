# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-021"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/block_token.py", line: 394, replace: "                pass"}
seeded:
  operator: delete
  location: {file: "mistletoe/block_token.py", lines: [394]}
  needs: ingredient
  undo:
    line: "insert mistletoe/block_token.py#387 before mistletoe/block_token.py#394"
    statement: "replace mistletoe/block_token.py#194 with mistletoe/block_token.py#189"
    expression: "follow mistletoe/block_token.py#194 with return string[i+1:]"
  checksum: "f7d6992a86f4"
  failing:
    - "test_block_token.TestBlockCode.test_parse_indented_code"
