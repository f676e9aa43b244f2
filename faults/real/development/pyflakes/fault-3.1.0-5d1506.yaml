# Written by `regraft mine`.
id: "pyflakes/fault-3.1.0-5d1506"
subject: subject.yaml
edits:
  - {file: "pyflakes/reporter.py", line: 61, find: " or 0", replace: ""}
  - {file: "pyflakes/reporter.py", line: 63, insert_after: "            if sys.version_info < (3, 8) and text is not None:\n                offset = offset - (len(text) - len(line)) + 1"}
mined:
  fixed_in: "3.1.0"
  checksums: {"pyflakes/reporter.py": "f0e2a0397124"}
  failing:
    - "pyflakes/test/test_api.py::CheckTests::test_misencodedFileUTF16"
