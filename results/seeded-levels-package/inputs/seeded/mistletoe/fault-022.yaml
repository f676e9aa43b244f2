# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-022"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/block_token.py", line: 345, replace: {line: 325, to: 328}}
seeded:
  operator: replace
  location: {file: "mistletoe/block_token.py", lines: [345, 347, 348]}
  needs: ingredient
  undo:
    statement: "replace mistletoe/block_token.py#162 with mistletoe/block_token.py#158"
  checksum: "f7d6992a86f4"
  failing:
    - "test_ast_renderer.TestASTRenderer.test"
    - "test_block_token.TestContains.test_contains"
    - "test_block_token.TestDocument.test_auto_splitlines"
    - "test_block_token.TestFootnote.test_parse_opening_brackets_as_paragraph"
    - "test_block_token.TestListItem.test_tokenize"
    - "test_block_token.TestParagraph.test_parse"
    - "test_block_token.TestQuote.test_lazy_continuation"
    - "test_block_token.TestQuote.test_match"
    - "test_block_token.TestSetextHeading.test_next"
    - "test_block_token.TestTable.test_not_easy_table"
