# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-017"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 1404, find: "next_patch", replace: "next_major"}
seeded:
  operator: expression
  family: callee
  location: {file: "semantic_version/base.py", lines: [1404]}
  needs: rewrite
  undo:
    expression: "rewrite semantic_version/base.py#790 at 7..35 to target.truncate().next_patch"
  checksum: "4b831d681194"
  failing:
    - "tests.test_npm.NpmSpecTests.test_expand"
