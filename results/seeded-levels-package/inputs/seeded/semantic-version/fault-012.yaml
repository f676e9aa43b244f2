# Written by `regraft seed` with seed 0.
id: "semantic-version/fault-012"
subject: "../subjects/semantic-version.yaml"
edits:
  - {file: "semantic_version/base.py", line: 1413, find: ", target", replace: " + 1, target"}
seeded:
  operator: expression
  family: off_by_one
  location: {file: "semantic_version/base.py", lines: [1413]}
  needs: ingredient
  undo:
    line: "replace semantic_version/base.py#1412 with semantic_version/base.py#1404"
    statement: "replace semantic_version/base.py#797 with semantic_version/base.py#791"
    expression: "rewrite semantic_version/base.py#797 at 18..34 to Range.OP_GTE"
  checksum: "4b831d681194"
  failing:
    - "tests.test_npm.NpmSpecTests.test_expand"
    - "tests.test_npm.NpmSpecTests.test_spec"
