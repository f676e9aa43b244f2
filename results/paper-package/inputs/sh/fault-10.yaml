# Figure 7 of the paper: reading from a queue always stops.
id: sh/fault-10
subject: subject.yaml
edits:
  - {file: sh.py, line: 2576, insert_after: "        else:\n            raise DoneReadingForever"}
