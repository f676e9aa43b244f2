# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-016"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 992, to: 996, delete: true}
  - {file: "semantic_version/base.py", line: 987, insert_after: {line: 992, to: 996}}
seeded:
  operator: move
  location: {file: "semantic_version/base.py", lines: [979, 988, 993, 994, 996]}
  needs: move
  undo:
    statement: "insert semantic_version/base.py#565 before semantic_version/base.py#570; delete semantic_version/base.py#565"
  checksum: "4b831d681194"
  failing:
    - "tests.test_match.MatchTestCase.test_match"
