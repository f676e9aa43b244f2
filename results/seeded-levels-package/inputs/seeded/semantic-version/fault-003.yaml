# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-003"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 276, delete: true}
  - {file: "semantic_version/base.py", line: 264, insert_before: {line: 276}}
seeded:
  operator: move
  location: {file: "semantic_version/base.py", lines: [264, 276]}
  needs: move
  undo:
    statement: "insert semantic_version/base.py#113 after semantic_version/base.py#120; delete semantic_version/base.py#113"
  checksum: "4b831d681194"
  failing:
    - "tests.test_base.CoerceTestCase.test_coerce"
