# A stand-in for a fault that the paper does not print: a name is shortened twice.
id: sh/fault-09
subject: subject.yaml
label: stand-in
edits:
  - {file: sh.py, line: 1228, repeat: true}
