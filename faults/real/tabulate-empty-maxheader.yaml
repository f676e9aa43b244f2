# The bug that upstream commit 87a9a4e07a5e mended, put back.
id: real/tabulate-empty-maxheader
subject: subjects/tabulate.yaml
edits:
  - file: tabulate/__init__.py
    line: 2318
    find: " if list_of_lists else len(headers)"
    replace: ""
