# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-008"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/block_token.py", line: 168, find: "self.level, content", replace: "content, self.level"}
seeded:
  operator: expression
  family: swap
  location: {file: "mistletoe/block_token.py", lines: [168]}
  needs: rewrite
  undo:
    expression: "rewrite mistletoe/block_token.py#56 at 0..19 to self.level%2C content"
  checksum: "f7d6992a86f4"
  failing:
    - "test_ast_renderer.TestASTRenderer.test"
    - "test_block_token.TestATXHeading.test_children_with_enclosing_hashes"
    - "test_block_token.TestATXHeading.test_heading_in_paragraph"
    - "test_block_token.TestATXHeading.test_match"
    - "test_block_token.TestContains.test_contains"
    - "test_block_token.TestListItem.test_tight_list"
