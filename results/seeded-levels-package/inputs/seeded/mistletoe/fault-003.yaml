# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-003"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/core_tokens.py", line: 31, delete: true}
seeded:
  operator: delete
  location: {file: "mistletoe/core_tokens.py", lines: [30, 31]}
  needs: ingredient
  undo:
    statement: "insert mistletoe/core_tokens.py#10 before mistletoe/core_tokens.py#19"
    expression: "precede mistletoe/core_tokens.py#19 with in_delimiter_run = None"
  checksum: "b327aaea2bef"
  failing:
    - "test_span_token.TestInlineCode.test_parse_in_bold"
    - "test_span_token.TestInlineCode.test_parse_in_emphasis"
