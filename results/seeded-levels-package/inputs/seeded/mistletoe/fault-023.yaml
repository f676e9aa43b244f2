# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-023"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/core_tokens.py", line: 420, delete: true}
  - {file: "mistletoe/core_tokens.py", line: 421, insert_after: {line: 420}}
seeded:
  operator: move
  location: {file: "mistletoe/core_tokens.py", lines: [420, 421, 422]}
  needs: move
  undo:
    line: "insert mistletoe/core_tokens.py#420 before mistletoe/core_tokens.py#419; delete mistletoe/core_tokens.py#420"
    statement: "insert mistletoe/core_tokens.py#315 before mistletoe/core_tokens.py#314; delete mistletoe/core_tokens.py#315"
  checksum: "b327aaea2bef"
  failing:
    - "test_core_tokens.TestCoreTokens.test_delimiter_remove_right"
