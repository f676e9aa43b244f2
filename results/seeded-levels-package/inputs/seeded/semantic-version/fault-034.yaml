# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-034"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 471, to: 472, delete: true}
seeded:
  operator: delete
  location: {file: "semantic_version/base.py", lines: [470, 471]}
  needs: ingredient
  undo:
    statement: "insert semantic_version/base.py#214 before semantic_version/base.py#224"
  checksum: "4b831d681194"
  failing:
    - "tests.test_base.VersionTestCase.test_invalid_comparisons"
