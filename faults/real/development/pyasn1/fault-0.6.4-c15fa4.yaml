# Written by `regraft mine`.
id: "pyasn1/fault-0.6.4-c15fa4"
subject: subject.yaml
edits:
  - {file: "pyasn1/type/univ.py", line: 1365, find: "/=", replace: "="}
mined:
  fixed_in: "0.6.4"
  checksums: {"pyasn1/type/univ.py": "b33a8563d40e"}
  failing:
    - "tests/type/test_univ.py::RealTestCase::testPrettyInBigBase10Mantissa"
