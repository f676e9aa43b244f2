# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-002"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 1356, replace: {line: 1261}}
seeded:
  operator: replace
  location: {file: "semantic_version/base.py", lines: [1356]}
  needs: ingredient
  undo:
    line: "replace semantic_version/base.py#1355 with semantic_version/base.py#1082"
    statement: "replace semantic_version/base.py#759 with semantic_version/base.py#607"
  checksum: "4b831d681194"
  failing:
    - "tests.test_npm.NpmSpecTests.test_expand"
    - "tests.test_npm.NpmSpecTests.test_spec"
