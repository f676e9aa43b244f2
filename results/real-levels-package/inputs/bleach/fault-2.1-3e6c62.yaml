# Written by `regraft mine`.
id: "bleach/fault-2.1-3e6c62"
subject: subject.yaml
edits:
  - {file: "bleach/linkifier.py", line: 396, delete: true}
  - {file: "bleach/linkifier.py", line: 398, to: 406, delete: true}
mined:
  fixed_in: "2.1"
  checksums: {"bleach/linkifier.py": "acba52cf0e7d"}
  failing:
    - "tests/test_linkify.py::test_hyphen_in_mail"
