# Written by `regraft mine`.
id: "pathspec/fault-1.1.0-71fdf7"
subject: subject.yaml
edits:
  - {file: "pathspec/patterns/gitignore/base.py", line: 54, find: "\\\\[", replace: "["}
mined:
  fixed_in: "1.1.0"
  checksums: {"pathspec/patterns/gitignore/base.py": "2229c9671154"}
  failing:
    - "tests/test_02_gitignore_base.py::GitIgnoreBasePatternTest::test_01_escape_bytes"
    - "tests/test_02_gitignore_base.py::GitIgnoreBasePatternTest::test_01_escape_str"
