# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-015"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 897, replace: "        pass"}
seeded:
  operator: delete
  location: {file: "semantic_version/base.py", lines: [897]}
  needs: ingredient
  undo:
    line: "insert semantic_version/base.py#915 before semantic_version/base.py#898"
    statement: "replace semantic_version/base.py#508 with semantic_version/base.py#520"
    expression: "follow semantic_version/base.py#508 with return other"
  checksum: "4b831d681194"
  failing:
    - "tests.test_npm.NpmSpecTests.test_expand"
    - "tests.test_npm.NpmSpecTests.test_spec"
