# A stand-in for a fault that the paper does not print: a list is never initialised.
id: sh/fault-01
subject: subject.yaml
label: stand-in
edits:
  - {file: sh.py, line: 3040, replace: ""}
