# cancel() keeps the basket. Only a copy of the right assignment mends it.
id: demo/fault-04
subject: subject.yaml
edits:
  - {file: billing.py, line: 78, replace: "        self.percent_off = 0"}
