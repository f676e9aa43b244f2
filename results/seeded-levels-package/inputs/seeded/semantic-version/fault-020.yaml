# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-020"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 959, insert_before: {line: 976}}
seeded:
  operator: insert
  location: {file: "semantic_version/base.py", lines: [959]}
  needs: deletion
  undo:
    line: "delete semantic_version/base.py#958"
    statement: "delete semantic_version/base.py#547"
  checksum: "4b831d681194"
  failing:
    - "tests.test_base.SpecItemTestCase.test_matches"
    - "tests.test_base.SpecTestCase.test_filter_compatible"
    - "tests.test_base.SpecTestCase.test_matches"
    - "tests.test_base.SpecTestCase.test_select_compatible"
    - "tests.test_base.TopLevelTestCase.test_match"
    - "tests.test_match.MatchTestCase.test_build_check"
    - "tests.test_match.MatchTestCase.test_contains"
    - "tests.test_match.MatchTestCase.test_match"
    - "tests.test_npm.NpmSpecTests.test_spec"
