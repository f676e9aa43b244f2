# The bug that upstream commit c1c25da365cf mended, put back.
id: real/boltons-bits-length
subject: subjects/boltons.yaml
edits:
  - file: boltons/mathutils.py
    line: 164
    find: ">="
    replace: ">"
