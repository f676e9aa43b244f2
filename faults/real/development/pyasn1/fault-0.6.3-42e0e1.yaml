# Written by `regraft mine`.
id: "pyasn1/fault-0.6.3-42e0e1"
subject: subject.yaml
edits:
  - {file: "pyasn1/type/useful.py", line: 105, to: 106, replace: "                ms = int(ms) * 1000"}
mined:
  fixed_in: "0.6.3"
  checksums: {"pyasn1/type/useful.py": "9df9ae3a57c9"}
  failing:
    - "tests/type/test_useful.py::GeneralizedTimeTestCase::testFromDateTimeRoundTrip"
    - "tests/type/test_useful.py::GeneralizedTimeTestCase::testToDateTime2"
    - "tests/type/test_useful.py::GeneralizedTimeTestCase::testToDateTime3"
    - "tests/type/test_useful.py::GeneralizedTimeTestCase::testToDateTime4"
    - "tests/type/test_useful.py::GeneralizedTimeTestCase::testToDateTime5"
    - "tests/type/test_useful.py::GeneralizedTimeTestCase::testToDateTime6"
    - "tests/type/test_useful.py::GeneralizedTimeTestCase::testToDateTimeSevenDigitFractionTruncated"
    - "tests/type/test_useful.py::GeneralizedTimeTestCase::testToDateTimeSixDigitFraction"
    - "tests/type/test_useful.py::GeneralizedTimeTestCase::testToDateTimeTwoDigitFraction"
