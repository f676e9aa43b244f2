# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-030"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 1204, find: "None", replace: "not None"}
seeded:
  operator: expression
  family: operator
  location: {file: "semantic_version/base.py", lines: [1204]}
  needs: ingredient
  undo:
    line: "replace semantic_version/base.py#1203 with semantic_version/base.py#1153"
    expression: "rewrite semantic_version/base.py#687 at 5..22 to patch is None"
  checksum: "4b831d681194"
  failing:
    - "tests.test_base.SpecItemTestCase.test_matches"
