# Figure 4 of the paper: a method's implied argument is not counted.
id: sh/fault-07
subject: subject.yaml
edits:
  - {file: sh.py, line: 1586, find: "1", replace: "0"}
