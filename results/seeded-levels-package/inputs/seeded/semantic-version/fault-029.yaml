# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-029"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 1299, delete: true}
  - {file: "semantic_version/base.py", line: 1331, insert_after: {line: 1299}}
seeded:
  operator: move
  location: {file: "semantic_version/base.py", lines: [1298, 1299, 1331]}
  needs: move
  undo:
    statement: "insert semantic_version/base.py#747 before semantic_version/base.py#736; delete semantic_version/base.py#747"
  checksum: "4b831d681194"
  failing:
    - "tests.test_npm.NpmSpecTests.test_expand"
    - "tests.test_npm.NpmSpecTests.test_spec"
