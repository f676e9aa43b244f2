# Written by `regraft seed` with seed 0.
id: "cachetools/fault-032"
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/__init__.py", line: 300, replace: {line: 298}}
seeded:
  operator: replace
  location: {file: "src/cachetools/__init__.py", lines: [300]}
  needs: ingredient
  undo:
    line: "replace src/cachetools/__init__.py#299 with src/cachetools/__init__.py#168"
    statement: "replace src/cachetools/__init__.py#197 with src/cachetools/__init__.py#107"
  checksum: "1791a2a20ef0"
  failing:
    - "tests.test_func.RRDecoratorTest.test_decorator_clear"
