# A stand-in for a fault that the paper does not print: a chunk goes to the wrong list.
id: sh/fault-04
subject: subject.yaml
label: stand-in
edits:
  - {file: sh.py, line: 3047, find: "total_to_write.append(chunk_to_write)", replace: "self.buffer.append(chunk)"}
