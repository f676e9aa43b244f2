# Written by `regraft mine`.
id: "bleach/fault-5.0.1-3d17e6"
subject: subject.yaml
edits:
  - {file: "bleach/linkifier.py", line: 303, to: 307, delete: true}
  - {file: "bleach/linkifier.py", line: 311, find: "address", replace: "match.group(0)"}
mined:
  fixed_in: "5.0.1"
  checksums: {"bleach/linkifier.py": "acba52cf0e7d"}
  failing:
    - "tests/test_linkify.py::test_email_link"
    - "tests/test_linkify.py::test_email_link_escaping"
