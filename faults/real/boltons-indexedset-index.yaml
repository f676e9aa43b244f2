# The bug that upstream commit d35aacd96de6 mended, put back.
id: real/boltons-indexedset-index
subject: subjects/boltons.yaml
edits:
  - file: boltons/setutils.py
    line: 180
    find: "index"
    replace: "apparent_index"
