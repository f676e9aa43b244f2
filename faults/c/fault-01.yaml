# A doubled line skips a year at New Year. One deletion mends it.
id: c/fault-01
subject: subject.yaml
edits:
  - {file: dates.c, line: 35, repeat: true}
