# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-011"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 1409, to: 1412, replace: {line: 1392}}
seeded:
  operator: replace
  location: {file: "semantic_version/base.py", lines: [1409]}
  needs: ingredient
  undo:
    statement: "replace semantic_version/base.py#794 with semantic_version/base.py#638"
  checksum: "4b831d681194"
  failing:
    - "tests.test_npm.NpmSpecTests.test_expand"
    - "tests.test_npm.NpmSpecTests.test_spec"
