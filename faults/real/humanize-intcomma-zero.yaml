# The bug that upstream commit 03863fed6c2b mended, put back.
id: real/humanize-intcomma-zero
subject: subjects/humanize.yaml
edits:
  - file: src/humanize/number.py
    line: 198
    find: " is not None"
    replace: ""
