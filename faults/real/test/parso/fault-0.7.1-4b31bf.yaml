# Written by `regraft mine`.
id: "parso/fault-0.7.1-4b31bf"
subject: subject.yaml
edits:
  - {file: "parso/python/errors.py", line: 752, to: 753, replace: "\n"}
  - {file: "parso/python/errors.py", line: 759, find: "allowed_futures", replace: "ALLOWED_FUTURES"}
mined:
  fixed_in: "0.7.1"
  checksums: {"parso/python/errors.py": "b716523bfa27"}
  failing:
    - "test/test_python_errors.py::test_future_import_first"
