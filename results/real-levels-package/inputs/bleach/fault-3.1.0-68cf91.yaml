# Written by `regraft mine`.
id: "bleach/fault-3.1.0-68cf91"
subject: subject.yaml
edits:
  - {file: "bleach/sanitizer.py", line: 452, to: 463, replace: "                    new_tokens.append({'type': 'Entity', 'name': entity})"}
mined:
  fixed_in: "3.1.0"
  checksums: {"bleach/sanitizer.py": "c8adbfd008a2"}
  failing:
    - "tests/test_linkify.py::test_linkify_filter"
