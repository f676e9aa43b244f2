# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-010"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 1322, insert_after: {line: 1334, indent_as: 1302}}
seeded:
  operator: insert
  location: {file: "semantic_version/base.py", lines: [1323]}
  needs: deletion
  undo:
    line: "delete semantic_version/base.py#1322"
    statement: "delete semantic_version/base.py#743"
  checksum: "4b831d681194"
  failing:
    - "tests.test_npm.NpmSpecTests.test_spec"
