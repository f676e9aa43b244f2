# Two stray lines that break different tests. The repair needs two edits.
id: demo/fault-06
subject: subject.yaml
edits:
  - {file: billing.py, line: 24, repeat: true}
  - {file: billing.py, line: 32, repeat: true}
