# Written by `regraft mine`.
id: "humanize/fault-4.15.0-6f7b91"
subject: subject.yaml
edits:
  - {file: "src/humanize/time.py", line: 86, find: "round", replace: "int"}
mined:
  fixed_in: "4.15.0"
  checksums: {"src/humanize/time.py": "1ea7ad22534c"}
  failing:
    - "tests/test_time.py::test_naturaltime"
    - "tests/test_time.py::test_naturaltime_nomonths"
