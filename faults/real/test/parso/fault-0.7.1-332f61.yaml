# Written by `regraft mine`.
id: "parso/fault-0.7.1-332f61"
subject: subject.yaml
edits:
  - {file: "parso/python/errors.py", line: 589, to: 593, replace: "                if last_block == 'finally' and leaf.start_pos > last_block.start_pos:"}
mined:
  fixed_in: "0.7.1"
  checksums: {"parso/python/errors.py": "b716523bfa27"}
  failing:
    - "test/test_python_errors.py::test_continue_in_finally"
