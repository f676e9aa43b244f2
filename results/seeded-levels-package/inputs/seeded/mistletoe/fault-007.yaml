# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-007"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/core_tokens.py", line: 54, replace: {line: 40}}
seeded:
  operator: replace
  location: {file: "mistletoe/core_tokens.py", lines: [54]}
  needs: ingredient
  undo:
    statement: "replace mistletoe/core_tokens.py#41 with mistletoe/core_tokens.py#11"
  checksum: "b327aaea2bef"
  failing:
    - "test_span_token.TestImage.test_no_alternative_text"
