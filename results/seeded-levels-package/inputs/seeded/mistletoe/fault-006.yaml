# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-006"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/core_tokens.py", line: 417, delete: true}
seeded:
  operator: delete
  location: {file: "mistletoe/core_tokens.py", lines: [416, 417]}
  needs: ingredient
  undo:
    statement: "insert mistletoe/core_tokens.py#314 before mistletoe/core_tokens.py#311"
    expression: "precede mistletoe/core_tokens.py#311 with self.number = self.end - self.start"
  checksum: "b327aaea2bef"
  failing:
    - "test_core_tokens.TestCoreTokens.test_delimiter_remove_left"
