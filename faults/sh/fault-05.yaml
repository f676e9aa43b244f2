# Figure 8 of the paper: an option loses its value.
subject: subject.yaml
edits:
  - {file: sh.py, line: 1529, replace: ""}
