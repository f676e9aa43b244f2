# Written by `regraft mine`.
id: "boltons/fault-26.2.0-382eb6"
subject: subject.yaml
edits:
  - {file: "boltons/iterutils.py", line: 652, to: 659, replace: "        count = 1 + math.ceil(math.log(stop/denom, factor))\n        count = count if start else count + 1"}
mined:
  fixed_in: "26.2.0"
  checksums: {"boltons/iterutils.py": "2b420ab8f684"}
  failing:
    - "tests/test_iterutils.py::test_backoff_constant_factor"
