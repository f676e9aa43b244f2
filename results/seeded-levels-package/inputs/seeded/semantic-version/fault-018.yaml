# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-018"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 46, replace: "            pass"}
  - {file: "semantic_version/base.py", line: 44, insert_after: {line: 46}}
seeded:
  operator: move
  location: {file: "semantic_version/base.py", lines: [45, 47]}
  needs: move
  undo:
    line: "insert semantic_version/base.py#45 before semantic_version/base.py#44; delete semantic_version/base.py#45"
    statement: "insert semantic_version/base.py#24 before semantic_version/base.py#26; delete semantic_version/base.py#24"
  checksum: "4b831d681194"
  failing:
    - "tests.test_spec.FormatTests.test_precedence"
