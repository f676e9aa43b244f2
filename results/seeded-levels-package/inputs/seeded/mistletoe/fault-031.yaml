# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-031"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/block_token.py", line: 169, delete: true}
seeded:
  operator: delete
  location: {file: "mistletoe/block_token.py", lines: [168]}
  needs: ingredient
  undo:
    line: "insert mistletoe/block_token.py#194 before mistletoe/block_token.py#169"
    statement: "insert mistletoe/block_token.py#74 after mistletoe/block_token.py#56"
    expression: "follow mistletoe/block_token.py#56 with super().__init__(content%2C span_token.tokenize_inner)"
  checksum: "f7d6992a86f4"
  failing:
    - "test_ast_renderer.TestASTRenderer.test"
    - "test_block_token.TestATXHeading.test_children_with_enclosing_hashes"
    - "test_block_token.TestATXHeading.test_match"
    - "test_block_token.TestContains.test_contains"
