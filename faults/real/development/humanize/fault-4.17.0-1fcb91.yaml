# Written by `regraft mine`.
id: "humanize/fault-4.17.0-1fcb91"
subject: subject.yaml
edits:
  - {file: "src/humanize/number.py", line: 587, find: "math.floor(math.log10(abs(value", replace: "int(math.floor(math.log10(abs(value)"}
  - {file: "src/humanize/number.py", line: 595, to: 597, replace: "    if exponent < 30 and round(abs(value), digits) >= 1000:\n        exponent += 3 - exponent % 3"}
mined:
  fixed_in: "4.17.0"
  checksums: {"src/humanize/number.py": "84feff25e1d0"}
  failing:
    - "tests/test_number.py::test_metric"
