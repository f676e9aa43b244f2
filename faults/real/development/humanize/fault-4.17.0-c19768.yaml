# Written by `regraft mine`.
id: "humanize/fault-4.17.0-c19768"
subject: subject.yaml
edits:
  - {file: "src/humanize/number.py", line: 286, to: 291, replace: "    if not largest_ordinal and rounded_value * power == powers[ordinal + 1]:\n        # After rounding, we end up just at the next power"}
mined:
  fixed_in: "4.17.0"
  checksums: {"src/humanize/number.py": "84feff25e1d0"}
  failing:
    - "tests/test_number.py::test_intword_rounding_rollover"
