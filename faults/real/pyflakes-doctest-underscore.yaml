# The bug that upstream commit 2136e1e9f455 mended, put back.
id: real/pyflakes-doctest-underscore
subject: subjects/pyflakes.yaml
edits:
  - {file: pyflakes/checker.py, line: 1272, delete: true}
  - file: pyflakes/checker.py
    line: 1273
    find: "    self."
    replace: "self."
