# Written by `regraft mine`.
id: "humanize/fault-4.16.0-c8306d"
subject: subject.yaml
edits:
  - {file: "src/humanize/time.py", line: 336, to: 341, delete: true}
  - {file: "src/humanize/time.py", line: 349, find: "today", replace: "dt.date.today()"}
mined:
  fixed_in: "4.16.0"
  checksums: {"src/humanize/time.py": "1ea7ad22534c"}
  failing:
    - "tests/test_time.py::test_naturaldate_tz_aware"
