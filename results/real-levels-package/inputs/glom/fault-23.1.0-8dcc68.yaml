# Written by `regraft mine`.
id: "glom/fault-23.1.0-8dcc68"
subject: subject.yaml
edits:
  - {file: "glom/streaming.py", line: 335, find: "Pipe", replace: ""}
mined:
  fixed_in: "23.1.0"
  checksums: {"glom/streaming.py": "43ccbed1a50f"}
  failing:
    - "glom/test/test_streaming.py::test_all"
