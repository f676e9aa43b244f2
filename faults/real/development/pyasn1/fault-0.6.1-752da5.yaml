# Written by `regraft mine`.
id: "pyasn1/fault-0.6.1-752da5"
subject: subject.yaml
edits:
  - {file: "pyasn1/type/char.py", line: 90, to: 91, replace: "        def asNumbers(self, padding=True):\n            return tuple(bytes(self))"}
mined:
  fixed_in: "0.6.1"
  checksums: {"pyasn1/type/char.py": "f1b4d64a2315"}
  failing:
    - "tests/codec/cer/test_encoder.py::GeneralizedTimeEncoderTestCase::testWithMinutes"
    - "tests/codec/cer/test_encoder.py::GeneralizedTimeEncoderTestCase::testWithSeconds"
    - "tests/codec/cer/test_encoder.py::GeneralizedTimeEncoderTestCase::testWithSubseconds"
    - "tests/codec/cer/test_encoder.py::GeneralizedTimeEncoderTestCase::testWithSubsecondsDanglingDot"
    - "tests/codec/cer/test_encoder.py::GeneralizedTimeEncoderTestCase::testWithSubsecondsMax"
    - "tests/codec/cer/test_encoder.py::GeneralizedTimeEncoderTestCase::testWithSubsecondsMin"
    - "tests/codec/cer/test_encoder.py::GeneralizedTimeEncoderTestCase::testWithSubsecondsWithZeros"
    - "tests/codec/cer/test_encoder.py::UTCTimeEncoderTestCase::testWithMinutes"
    - "tests/codec/cer/test_encoder.py::UTCTimeEncoderTestCase::testWithSeconds"
    - "tests/type/test_char.py::BMPStringTestCase::testAsNumbers"
    - "tests/type/test_char.py::GeneralStringTestCase::testAsNumbers"
    - "tests/type/test_char.py::UTF8StringTestCase::testAsNumbers"
    - "tests/type/test_char.py::UniversalStringTestCase::testAsNumbers"
    - "tests/type/test_char.py::VisibleStringTestCase::testAsNumbers"
