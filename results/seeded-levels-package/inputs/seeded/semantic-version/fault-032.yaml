# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-032"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 1282, insert_before: {line: 1283}}
seeded:
  operator: insert
  location: {file: "semantic_version/base.py", lines: [1282]}
  needs: deletion
  undo:
    line: "delete semantic_version/base.py#1281"
    statement: "delete semantic_version/base.py#724"
  checksum: "4b831d681194"
  failing:
    - "tests.test_npm.NpmSpecTests.test_spec"
