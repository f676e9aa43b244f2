# The bug that upstream commit 20c7c950a79f mended, put back.
id: real/pyflakes-bind-order
subject: subjects/pyflakes.yaml
edits:
  - file: pyflakes/checker.py
    line: 1969
    insert_before: "        self.addBinding(node, FunctionDefinition(node.name, node))"
  - {file: pyflakes/checker.py, line: 1971, delete: true}
  - {file: pyflakes/checker.py, line: 1972, delete: true}
