# Written by `regraft mine`.
id: "pyasn1/fault-0.6.5-53891b"
subject: subject.yaml
edits:
  - {file: "pyasn1/codec/ber/decoder.py", line: 698, to: 701, replace: "            componentTypes.add(component.tagSet)"}
mined:
  fixed_in: "0.6.5"
  checksums: {"pyasn1/codec/ber/decoder.py": "0a1b2733d824"}
  failing:
    - "tests/codec/test_decoder_schemaless.py::SchemalessContainerDecoderTestCase::testCollidingTags"
