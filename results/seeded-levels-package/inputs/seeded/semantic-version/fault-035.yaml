# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-035"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 497, to: 498, replace: {line: 499}}
seeded:
  operator: replace
  location: {file: "semantic_version/base.py", lines: [497]}
  needs: ingredient
  undo:
    statement: "replace semantic_version/base.py#240 with semantic_version/base.py#214"
  checksum: "4b831d681194"
  failing:
    - "tests.test_base.VersionTestCase.test_invalid_comparisons"
