# One small pytest file, where starting the tests costs far more than running them.
subject:
  source: {path: small}
  targets: [intervals.py]
  tests: {runner: pytest, args: [test_intervals.py]}
  requires: [pytest==9.0.2]
edits:
  - {file: intervals.py, line: 58, find: max, replace: min}
