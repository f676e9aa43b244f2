# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-019"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 1232, find: "warnings", replace: "yield from warnings"}
seeded:
  operator: expression
  family: form
  location: {file: "semantic_version/base.py", lines: [1232]}
  needs: ingredient
  undo:
    line: "replace semantic_version/base.py#1231 with semantic_version/base.py#1211"
  checksum: "4b831d681194"
  failing:
    - "tests.test_base.SpecTestCase.test_parsing"
    - "tests.test_base.SpecTestCase.test_parsing_split"
