# Written by `regraft mine`.
id: "bleach/fault-6.4.0-35f02a"
subject: subject.yaml
edits:
  - {file: "bleach/sanitizer.py", line: 494, to: 497, replace: "        # Remove REPLACEMENT characters\n        normalized_uri = normalized_uri.replace(\"\\ufffd\", \"\")"}
mined:
  fixed_in: "6.4.0"
  checksums: {"bleach/sanitizer.py": "c8adbfd008a2"}
  failing:
    - "tests/test_clean.py::test_uri_value_allowed_protocols"
