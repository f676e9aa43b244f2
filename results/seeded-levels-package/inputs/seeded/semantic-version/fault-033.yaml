# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-033"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 183, insert_before: {line: 194, to: 199}}
seeded:
  operator: insert
  location: {file: "semantic_version/base.py", lines: [183]}
  needs: deletion
  undo:
    statement: "delete semantic_version/base.py#89"
  checksum: "4b831d681194"
  failing:
    - "tests.test_base.SpecItemTestCase.test_matches"
    - "tests.test_base.SpecTestCase.test_matches"
    - "tests.test_match.MatchTestCase.test_build_check"
    - "tests.test_match.MatchTestCase.test_match"
    - "tests.test_match.MatchTestCase.test_prerelease_check"
    - "tests.test_npm.NpmSpecTests.test_spec"
