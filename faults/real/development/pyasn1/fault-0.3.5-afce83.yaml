# Written by `regraft mine`.
id: "pyasn1/fault-0.3.5-afce83"
subject: subject.yaml
edits:
  - {file: "pyasn1/debug.py", line: 58, find: "Printer()", replace: "None"}
mined:
  fixed_in: "0.3.5"
  checksums: {"pyasn1/debug.py": "fcf3e92d6cdd"}
  failing:
    - "tests/test_debug.py::DebugCaseBase::testKnownFlags"
