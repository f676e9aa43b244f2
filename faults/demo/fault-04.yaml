# cancel() keeps the basket. Only a copy of the right assignment mends it.
subject: subject.yaml
edits:
  - {file: billing.py, line: 78, replace: "        self.percent_off = 0"}
