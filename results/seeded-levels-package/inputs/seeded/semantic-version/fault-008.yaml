# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-008"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 1419, find: "OP_GTE", replace: "OP_GT"}
seeded:
  operator: expression
  family: attribute
  location: {file: "semantic_version/base.py", lines: [1419]}
  needs: rewrite
  undo:
    expression: "rewrite semantic_version/base.py#802 at 18..29 to Range.OP_GTE"
  checksum: "4b831d681194"
  failing:
    - "tests.test_npm.NpmSpecTests.test_expand"
