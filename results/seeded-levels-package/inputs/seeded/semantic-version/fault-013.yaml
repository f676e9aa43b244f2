# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-013"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 1366, delete: true}
seeded:
  operator: delete
  location: {file: "semantic_version/base.py", lines: [1365, 1366]}
  needs: ingredient
  undo:
    line: "insert semantic_version/base.py#1092 before semantic_version/base.py#1365"
    statement: "insert semantic_version/base.py#614 before semantic_version/base.py#765"
  checksum: "4b831d681194"
  failing:
    - "tests.test_npm.NpmSpecTests.test_expand"
    - "tests.test_npm.NpmSpecTests.test_spec"
