# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-025"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 1103, replace: "                pass"}
  - {file: "semantic_version/base.py", line: 1127, insert_after: {line: 1103}}
seeded:
  operator: move
  location: {file: "semantic_version/base.py", lines: [1103, 1128]}
  needs: move
  undo:
    line: "insert semantic_version/base.py#1127 before semantic_version/base.py#1103; delete semantic_version/base.py#1127"
    statement: "insert semantic_version/base.py#636 before semantic_version/base.py#623; delete semantic_version/base.py#636"
  checksum: "4b831d681194"
  failing:
    - "tests.test_base.SpecItemTestCase.test_matches"
    - "tests.test_base.SpecTestCase.test_matches"
    - "tests.test_match.MatchTestCase.test_match"
    - "tests.test_match.MatchTestCase.test_simple"
