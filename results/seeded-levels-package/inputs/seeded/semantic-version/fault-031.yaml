# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-031"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 135, insert_before: {line: 142, to: 147}}
seeded:
  operator: insert
  location: {file: "semantic_version/base.py", lines: [135, 141]}
  needs: deletion
  undo:
    statement: "delete semantic_version/base.py#77"
  checksum: "4b831d681194"
  failing:
    - "tests.test_base.VersionTestCase.test_bump_prerelease_versions"
