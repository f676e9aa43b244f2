# Written by `regraft mine`.
id: "humanize/fault-4.17.0-b297e2"
subject: subject.yaml
edits:
  - {file: "src/humanize/number.py", line: 191, find: "elif not isinstance(value, int)", replace: "else"}
mined:
  fixed_in: "4.17.0"
  checksums: {"src/humanize/number.py": "84feff25e1d0"}
  failing:
    - "tests/test_number.py::test_intcomma_large_integer"
