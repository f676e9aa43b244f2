# Written by `regraft mine`.
id: "bleach/fault-6.1.0-aa47dd"
subject: subject.yaml
edits:
  - {file: "bleach/linkifier.py", line: 590, replace: "                    token_buffer.append(token)"}
mined:
  fixed_in: "6.1.0"
  checksums: {"bleach/linkifier.py": "acba52cf0e7d"}
  failing:
    - "tests/test_linkify.py::test_link_entities_in_a_tag"
