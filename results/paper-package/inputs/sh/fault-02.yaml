# Figure 5 of the paper: the wrong stream is piped.
id: sh/fault-02
subject: subject.yaml
edits:
  - {file: sh.py, line: 744, find: STDOUT, replace: STDERR}
