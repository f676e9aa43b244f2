# Written by `regraft mine`.
id: "bleach/fault-6.1.0-f082d1"
subject: subject.yaml
edits:
  - {file: "bleach/linkifier.py", line: 48, to: 49, replace: "        (?:[/?][^\\s\\{{\\}}\\|\\\\\\^\\[\\]`<>\"]*)?\n            # /path/zz (excluding \"unsafe\" chars from RFC 1738,"}
mined:
  fixed_in: "6.1.0"
  checksums: {"bleach/linkifier.py": "acba52cf0e7d"}
  failing:
    - "tests/test_linkify.py::test_link_with_qs_with_array"
