# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-006"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 1005, delete: true}
  - {file: "semantic_version/base.py", line: 978, insert_before: {line: 1005}}
seeded:
  operator: move
  location: {file: "semantic_version/base.py", lines: [978, 999]}
  needs: move
  undo:
    line: "insert semantic_version/base.py#977 before semantic_version/base.py#1006; delete semantic_version/base.py#977"
    statement: "insert semantic_version/base.py#560 after semantic_version/base.py#571; delete semantic_version/base.py#560"
  checksum: "4b831d681194"
  failing:
    - "tests.test_base.SpecItemTestCase.test_matches"
    - "tests.test_base.SpecTestCase.test_filter_compatible"
    - "tests.test_base.SpecTestCase.test_matches"
    - "tests.test_base.SpecTestCase.test_select_compatible"
    - "tests.test_base.TopLevelTestCase.test_match"
    - "tests.test_match.MatchTestCase.test_match"
    - "tests.test_match.MatchTestCase.test_prerelease_check"
    - "tests.test_npm.NpmSpecTests.test_spec"
