# The bug that upstream commit 53ac1a7c7fcd mended, put back.
id: real/tabulate-multiline-pad
subject: subjects/tabulate.yaml
edits:
  - file: tabulate/__init__.py
    line: 2618
    find: "ln, pad)"
    replace: "ln, 1)"
