# Written by `regraft mine`.
id: "pyflakes/fault-2.4.0-cf1f80"
subject: subject.yaml
edits:
  - {file: "pyflakes/checker.py", line: 187, to: 188, replace: "                yield item"}
mined:
  fixed_in: "2.4.0"
  checksums: {"pyflakes/checker.py": "9120ea77a78c"}
  failing:
    - "pyflakes/test/test_match.py::TestMatch::test_match_pattern_matched_class"
