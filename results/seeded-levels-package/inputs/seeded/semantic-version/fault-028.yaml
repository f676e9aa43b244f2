# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-028"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 271, replace: {line: 250, to: 251}}
seeded:
  operator: replace
  location: {file: "semantic_version/base.py", lines: [271, 272]}
  needs: ingredient
  undo:
    statement: "replace semantic_version/base.py#116 with semantic_version/base.py#120"
  checksum: "4b831d681194"
  failing:
    - "tests.test_base.CoerceTestCase.test_coerce"
