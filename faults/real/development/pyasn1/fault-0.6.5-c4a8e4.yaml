# Written by `regraft mine`.
id: "pyasn1/fault-0.6.5-c4a8e4"
subject: subject.yaml
edits:
  - {file: "pyasn1/codec/ber/decoder.py", line: 365, to: 366, replace: "        # All inner fragments are of the same type, treat them as octet string\n        substrateFun = self.substrateCollector\n\n        header = b''"}
  - {file: "pyasn1/codec/ber/decoder.py", line: 372, replace: {from: {pypi: "pyasn1==0.6.4", sha256: 9c447d8431c947fe4c8febc4ed9e760bc29011a5b01e5c74b67025bd9fb8ce81}, file: "pyasn1/codec/ber/decoder.py", line: 344, to: 345}}
  - {file: "pyasn1/codec/ber/decoder.py", line: 376, find: "fragments.append(bytes(component))", replace: "header += component"}
  - {file: "pyasn1/codec/ber/decoder.py", line: 378, replace: {from: {pypi: "pyasn1==0.6.4", sha256: 9c447d8431c947fe4c8febc4ed9e760bc29011a5b01e5c74b67025bd9fb8ce81}, file: "pyasn1/codec/ber/decoder.py", line: 351, to: 351}}
mined:
  fixed_in: "0.6.5"
  checksums: {"pyasn1/codec/ber/decoder.py": "0a1b2733d824"}
  failing:
    - "tests/codec/ber/test_decoder.py::OctetStringDecoderTestCase::testNestedDefModeChunked"
