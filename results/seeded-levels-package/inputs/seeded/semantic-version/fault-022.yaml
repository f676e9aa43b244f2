# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-022"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 399, insert_before: {line: 401, to: 402}}
seeded:
  operator: insert
  location: {file: "semantic_version/base.py", lines: [399, 400]}
  needs: deletion
  undo:
    statement: "delete semantic_version/base.py#193"
  checksum: "4b831d681194"
  failing:
    - "tests.test_base.SpecTestCase.test_parsing_split"
    - "tests.test_base.VersionTestCase.test_str"
    - "tests.test_base.VersionTestCase.test_str_partials"
    - "tests.test_match.MatchTestCase.test_simple"
    - "tests.test_parsing.ParsingTestCase.test_kwargs"
    - "tests.test_parsing.ParsingTestCase.test_simple"
