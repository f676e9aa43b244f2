# A stray break ends the receipt after its first product. One deletion mends it.
id: demo/fault-03
subject: subject.yaml
edits:
  - {file: billing.py, line: 96, insert_after: "            break"}
