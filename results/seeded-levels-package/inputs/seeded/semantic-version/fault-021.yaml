# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-021"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 609, replace: {line: 606}}
seeded:
  operator: replace
  location: {file: "semantic_version/base.py", lines: [609]}
  needs: ingredient
  undo:
    line: "replace semantic_version/base.py#608 with semantic_version/base.py#71"
    statement: "replace semantic_version/base.py#313 with semantic_version/base.py#43"
  checksum: "4b831d681194"
  failing:
    - "tests.test_base.TopLevelTestCase.test_validate_invalid"
