# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-026"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 12, find: "[0]", replace: ""}
seeded:
  operator: expression
  family: simplify
  location: {file: "semantic_version/base.py", lines: [11]}
  needs: rewrite
  undo:
    expression: "rewrite semantic_version/base.py#4 at 30..35 to value[0]"
  checksum: "4b831d681194"
  failing:
    - "tests.test_spec.FormatTests.test_major_minor_patch"
