# Written by `regraft mine`.
id: "pyasn1/fault-0.4.6-1b2a9c"
subject: subject.yaml
edits:
  - {file: "pyasn1/codec/cer/encoder.py", line: 104, to: 105, replace: "    minLength = 12\n    maxLength = 19"}
mined:
  fixed_in: "0.4.6"
  checksums: {"pyasn1/codec/cer/encoder.py": "e240425ba106"}
  failing:
    - "tests/codec/cer/test_encoder.py::GeneralizedTimeEncoderTestCase::testWithSubsecondsMax"
