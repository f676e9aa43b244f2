# Written by `regraft mine`.
id: "humanize/fault-4.17.0-83d288"
subject: subject.yaml
edits:
  - {file: "src/humanize/number.py", line: 396, to: 401, replace: "    if whole_number and not numerator and denominator == 1:\n        # this means that an integer was passed in\n        # (or variants of that integer like 1.0000)\n        return f\"{whole_number:.0f}\""}
mined:
  fixed_in: "4.17.0"
  checksums: {"src/humanize/number.py": "84feff25e1d0"}
  failing:
    - "tests/test_number.py::test_fractional"
