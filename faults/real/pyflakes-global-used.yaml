# The bug that upstream commit 6e3355389615 mended, put back.
id: real/pyflakes-global-used
subject: subjects/pyflakes.yaml
edits:
  - file: pyflakes/checker.py
    line: 1885
    find: "(global_scope, node)"
    replace: "True"
