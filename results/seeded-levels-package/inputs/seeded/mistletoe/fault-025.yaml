# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-025"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/core_tokens.py", line: 122, insert_before: {line: 135}}
seeded:
  operator: insert
  location: {file: "mistletoe/core_tokens.py", lines: [122]}
  needs: deletion
  undo:
    line: "delete mistletoe/core_tokens.py#121"
    statement: "delete mistletoe/core_tokens.py#93"
  checksum: "b327aaea2bef"
  failing:
    - "test_span_token.TestContains.test_contains"
    - "test_span_token.TestEmphasis.test_parse"
    - "test_span_token.TestInlineCode.test_parse_in_bold"
    - "test_span_token.TestInlineCode.test_parse_in_emphasis"
    - "test_span_token.TestStrong.test_parse"
    - "test_traverse.TestTraverse.test_a"
