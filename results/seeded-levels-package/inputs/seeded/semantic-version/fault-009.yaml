# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-009"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 492, to: 493, delete: true}
seeded:
  operator: delete
  location: {file: "semantic_version/base.py", lines: [491, 492]}
  needs: ingredient
  undo:
    statement: "insert semantic_version/base.py#214 before semantic_version/base.py#236"
  checksum: "4b831d681194"
  failing:
    - "tests.test_base.VersionTestCase.test_invalid_comparisons"
