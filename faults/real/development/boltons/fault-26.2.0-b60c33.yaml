# Written by `regraft mine`.
id: "boltons/fault-26.2.0-b60c33"
subject: subject.yaml
edits:
  - {file: "boltons/cacheutils.py", line: 728, find: "n is not None and", replace: "not n or"}
mined:
  fixed_in: "26.2.0"
  checksums: {"boltons/cacheutils.py": "da940cc875b6"}
  failing:
    - "tests/test_cacheutils.py::test_threshold_counter"
