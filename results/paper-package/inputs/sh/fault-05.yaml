# Figure 8 of the paper: an option loses its value.
id: sh/fault-05
subject: subject.yaml
edits:
  - {file: sh.py, line: 1529, replace: ""}
