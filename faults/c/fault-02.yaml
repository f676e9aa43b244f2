# 2000 is no leap year. No line holds the lost `return 1;`, so a search must find another way.
id: c/fault-02
subject: subject.yaml
edits:
  - {file: dates.c, line: 5, find: "1", replace: "0"}
