# Written by `regraft mine`.
id: "pyasn1/fault-0.4.1-794ab7"
subject: subject.yaml
edits:
  - {file: "pyasn1/type/univ.py", line: 251, find: "str", replace: "repr"}
mined:
  fixed_in: "0.4.1"
  checksums: {"pyasn1/type/univ.py": "b33a8563d40e"}
  failing:
    - "tests/type/test_univ.py::BooleanTestCase::testStr"
    - "tests/type/test_univ.py::IntegerTestCase::testNamedVals"
