# A stand-in for a fault that the paper does not print: every exception that is imported by name is
# the one for signals. Only a copy of `return exc` mends it.
id: sh/fault-03
subject: subject.yaml
label: stand-in
edits:
  - {file: sh.py, line: 3193, find: exc, replace: SignalException}
