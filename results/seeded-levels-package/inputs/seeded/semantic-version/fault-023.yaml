# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-023"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 1410, replace: "                    pass"}
seeded:
  operator: delete
  location: {file: "semantic_version/base.py", lines: [1410]}
  needs: ingredient
  undo:
    line: "replace semantic_version/base.py#1409 with semantic_version/base.py#1121"
    statement: "replace semantic_version/base.py#795 with semantic_version/base.py#631"
  checksum: "4b831d681194"
  failing:
    - "tests.test_npm.NpmSpecTests.test_expand"
