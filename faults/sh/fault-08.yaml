# Figure 6 of the paper: an option's name is passed twice.
subject: subject.yaml
edits:
  - {file: sh.py, line: 1528, insert_before: "                processed.append(encode(k))"}
