# Written by `regraft mine`.
id: "pyasn1/fault-0.6.3-eb582e"
subject: subject.yaml
edits:
  - {file: "pyasn1/type/useful.py", line: 143, to: 144, replace: "        if cls._hasSubsecond:\n            text += '.%d' % (dt.microsecond // 1000)"}
mined:
  fixed_in: "0.6.3"
  checksums: {"pyasn1/type/useful.py": "9df9ae3a57c9"}
  failing:
    - "tests/type/test_useful.py::GeneralizedTimeTestCase::testFromDateTime"
    - "tests/type/test_useful.py::GeneralizedTimeTestCase::testFromDateTimeFullMicrosecond"
    - "tests/type/test_useful.py::GeneralizedTimeTestCase::testFromDateTimeNoMicrosecond"
