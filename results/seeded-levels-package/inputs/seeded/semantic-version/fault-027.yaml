# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-027"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 502, insert_before: {line: 504}}
seeded:
  operator: insert
  location: {file: "semantic_version/base.py", lines: [502]}
  needs: deletion
  undo:
    line: "delete semantic_version/base.py#501"
    statement: "delete semantic_version/base.py#244"
  checksum: "4b831d681194"
  failing:
    - "tests.test_base.VersionTestCase.test_invalid_comparisons"
