# Written by `regraft mine`.
id: "simpleeval/fault-0.9.13-9885dc"
subject: subject.yaml
edits:
  - {file: "simpleeval.py", line: 555, find: "operators is None", replace: "not operators"}
  - {file: "simpleeval.py", line: 557, find: "functions is None", replace: "not functions"}
  - {file: "simpleeval.py", line: 559, find: "names is None", replace: "not names"}
mined:
  fixed_in: "0.9.13"
  checksums: {"simpleeval.py": "73a34be826de"}
  failing:
    - "tests/test_no_entries.py::TestNoEntries::test_no_functions"
    - "tests/test_no_entries.py::TestNoEntries::test_no_operators"
