# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-029"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/core_tokens.py", line: 44, delete: true}
seeded:
  operator: delete
  location: {file: "mistletoe/core_tokens.py", lines: [43]}
  needs: ingredient
  undo:
    statement: "insert mistletoe/core_tokens.py#10 after mistletoe/core_tokens.py#31"
    expression: "follow mistletoe/core_tokens.py#31 with in_delimiter_run = None"
  checksum: "b327aaea2bef"
  failing:
    - "test_span_token.TestEmphasis.test_parse"
    - "test_span_token.TestStrong.test_parse"
    - "test_traverse.TestTraverse.test_a"
