# A doubled line charges for express postage twice. One deletion mends it.
id: demo/fault-01
subject: subject.yaml
edits:
  - {file: billing.py, line: 46, repeat: true}
