# The bug that upstream commit c2c410c1521a mended, put back.
id: real/humanize-fractional-sign
subject: subjects/humanize.yaml
edits:
  - file: src/humanize/number.py
    line: 411
    find: "abs(numerator)"
    replace: "numerator"
