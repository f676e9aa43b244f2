# Written by `regraft mine`.
id: "docstring-parser/fault-0.12-c5e085"
subject: subject.yaml
edits:
  - {file: "docstring_parser/rest.py", line: 242, to: 245, replace: "                text = f\":{key}:\"\n                text += process_desc(meta.description)\n                parts.append(text)"}
mined:
  fixed_in: "0.12"
  checksums: {"docstring_parser/rest.py": "d0e8fb5548bb"}
  failing:
    - "docstring_parser/tests/test_rest.py::test_short_rtype"
