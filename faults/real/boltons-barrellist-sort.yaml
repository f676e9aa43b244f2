# The bug that upstream commit f9c4f30511b5 mended, put back.
id: real/boltons-barrellist-sort
subject: subjects/boltons.yaml
edits:
  - file: boltons/listutils.py
    line: 311
    find: ".append(tmp_sorted)"
    replace: "[0] = tmp_sorted"
