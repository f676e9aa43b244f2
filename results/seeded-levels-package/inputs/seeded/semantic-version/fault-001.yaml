# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-001"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 824, replace: "        pass"}
seeded:
  operator: delete
  location: {file: "semantic_version/base.py", lines: [824]}
  needs: ingredient
  undo:
    line: "insert semantic_version/base.py#760 before semantic_version/base.py#825"
    statement: "replace semantic_version/base.py#455 with semantic_version/base.py#407"
  checksum: "4b831d681194"
  failing:
    - "tests.test_base.SpecTestCase.test_parsing"
    - "tests.test_base.SpecTestCase.test_parsing_split"
