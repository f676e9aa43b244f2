# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-014"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 279, to: 282, replace: {line: 278}}
seeded:
  operator: replace
  location: {file: "semantic_version/base.py", lines: [279]}
  needs: ingredient
  undo:
    statement: "replace semantic_version/base.py#123 with semantic_version/base.py#124"
  checksum: "4b831d681194"
  failing:
    - "tests.test_base.CoerceTestCase.test_coerce"
