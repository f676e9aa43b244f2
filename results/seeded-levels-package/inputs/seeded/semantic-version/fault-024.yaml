# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-024"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 1137, replace: {line: 1186}}
seeded:
  operator: replace
  location: {file: "semantic_version/base.py", lines: [1137]}
  needs: ingredient
  undo:
    line: "replace semantic_version/base.py#1136 with semantic_version/base.py#1126"
    statement: "replace semantic_version/base.py#641 with semantic_version/base.py#635"
    expression: "rewrite semantic_version/base.py#641 at 7..33 to Range(Range.OP_GTE%2C target) & Range(Range.OP_LT%2C high)"
  checksum: "4b831d681194"
  failing:
    - "tests.test_base.SpecItemTestCase.test_matches"
    - "tests.test_match.MatchTestCase.test_match"
