# Written by `regraft mine`.
id: "pyflakes/fault-2.4.0-8cfdc7"
subject: subject.yaml
edits:
  - {file: "pyflakes/checker.py", line: 607, to: 608, delete: true}
mined:
  fixed_in: "2.4.0"
  checksums: {"pyflakes/checker.py": "9120ea77a78c"}
  failing:
    - "pyflakes/test/test_match.py::TestMatch::test_match_double_star"
