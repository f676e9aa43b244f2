# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-004"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 680, find: "False", replace: "True"}
seeded:
  operator: expression
  family: constant
  location: {file: "semantic_version/base.py", lines: [680]}
  needs: ingredient
  undo:
    line: "replace semantic_version/base.py#679 with semantic_version/base.py#608"
    statement: "replace semantic_version/base.py#354 with semantic_version/base.py#43"
    expression: "rewrite semantic_version/base.py#354 at 7..11 to False"
  checksum: "4b831d681194"
  failing:
    - "tests.test_base.SpecTestCase.test_contains"
    - "tests.test_match.MatchTestCase.test_contains"
