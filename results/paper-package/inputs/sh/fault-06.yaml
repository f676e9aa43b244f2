# A stand-in for a fault that the paper does not print: a buffer is never emptied.
id: sh/fault-06
subject: subject.yaml
label: stand-in
edits:
  - {file: sh.py, line: 3048, replace: ""}
