# Figure 6 of the paper: an option's name is passed twice.
id: sh/fault-08
subject: subject.yaml
edits:
  - {file: sh.py, line: 1528, insert_before: "                processed.append(encode(k))"}
