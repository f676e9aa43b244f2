# Written by `regraft mine`.
id: "bleach/fault-6.0.0-75ecef"
subject: subject.yaml
edits:
  - {file: "bleach/linkifier.py", line: 145, find: "frozenset(recognized_tags)", replace: "recognized_tags"}
  - {file: "bleach/linkifier.py", line: 147, find: "False", replace: "True"}
  - {file: "bleach/linkifier.py", line: 154, to: 156, delete: true}
mined:
  fixed_in: "6.0.0"
  checksums: {"bleach/linkifier.py": "acba52cf0e7d"}
  failing:
    - "tests/test_linkify.py::test_link_entities_in_a_tag"
    - "tests/test_linkify.py::test_link_entities_in_characters_token"
    - "tests/test_linkify.py::test_link_with_qs_with_array"
