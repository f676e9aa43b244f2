# Written by `regraft mine`.
id: "pydash/fault-8.0.0-748790"
subject: subject.yaml
edits:
  - {file: "src/pydash/numerical.py", line: 1240, find: "value1 is None", replace: "not value1"}
  - {file: "src/pydash/numerical.py", line: 1243, find: "value2 is None", replace: "not value2"}
mined:
  fixed_in: "8.0.0"
  checksums: {"src/pydash/numerical.py": "22b10e86a2fe"}
  failing:
    - "tests/test_numerical.py::test_multiply"
