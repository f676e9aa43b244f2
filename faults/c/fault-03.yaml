# Two stray lines, each of which fails other tests. A repair needs two edits.
id: c/fault-03
subject: subject.yaml
edits:
  - {file: dates.c, line: 22, insert_after: "        days = date.day;"}
  - {file: dates.c, line: 28, insert_after: "    date.month += 1;"}
