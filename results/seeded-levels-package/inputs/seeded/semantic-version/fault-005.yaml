# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-005"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 1146, replace: "                    pass"}
seeded:
  operator: delete
  location: {file: "semantic_version/base.py", lines: [1146]}
  needs: ingredient
  undo:
    line: "insert semantic_version/base.py#1123 before semantic_version/base.py#1146"
    statement: "replace semantic_version/base.py#646 with semantic_version/base.py#633"
  checksum: "4b831d681194"
  failing:
    - "tests.test_base.SpecItemTestCase.test_matches"
    - "tests.test_base.SpecTestCase.test_equality"
    - "tests.test_base.SpecTestCase.test_parsing"
    - "tests.test_match.MatchTestCase.test_match"
    - "tests.test_match.MatchTestCase.test_simple"
