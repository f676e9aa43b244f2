# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-007"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 1097, delete: true}
  - {file: "semantic_version/base.py", line: 1150, insert_before: {line: 1097}}
seeded:
  operator: move
  location: {file: "semantic_version/base.py", lines: [1096, 1097, 1149]}
  needs: move
  undo:
    line: "insert semantic_version/base.py#1148 before semantic_version/base.py#1096; delete semantic_version/base.py#1148"
    statement: "insert semantic_version/base.py#648 before semantic_version/base.py#617; delete semantic_version/base.py#648"
  checksum: "4b831d681194"
  failing:
    - "tests.test_base.SpecItemTestCase.test_matches"
    - "tests.test_base.SpecTestCase.test_matches"
    - "tests.test_base.SpecTestCase.test_parsing"
    - "tests.test_match.MatchTestCase.test_match"
