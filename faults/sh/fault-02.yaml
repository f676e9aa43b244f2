# Figure 5 of the paper: the wrong stream is piped.
subject: subject.yaml
edits:
  - {file: sh.py, line: 744, find: STDOUT, replace: STDERR}
