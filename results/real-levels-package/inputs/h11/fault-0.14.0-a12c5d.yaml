# Written by `regraft mine`.
id: "h11/fault-0.14.0-a12c5d"
subject: subject.yaml
edits:
  - {file: "h11/_abnf.py", line: 128, to: 131, replace: "    r\"\\r\\n\".format(**globals())"}
mined:
  fixed_in: "0.14.0"
  checksums: {"h11/_abnf.py": "b1bf5d2f204a"}
  failing:
    - "h11/tests/test_io.py::test_ChunkedReader"
