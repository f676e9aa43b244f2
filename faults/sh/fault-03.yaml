# A stand-in for a fault that the paper does not print: background commands are waited for.
subject: subject.yaml
label: stand-in
edits:
  - {file: sh.py, line: 723, find: "False", replace: "True"}
