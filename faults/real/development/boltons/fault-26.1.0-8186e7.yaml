# Written by `regraft mine`.
id: "boltons/fault-26.1.0-8186e7"
subject: subject.yaml
edits:
  - {file: "boltons/setutils.py", line: 419, to: 428, replace: "        if start is not None:\n            start = self._get_real_index(start)\n        if stop is not None:\n            stop = self._get_real_index(stop)"}
mined:
  fixed_in: "26.1.0"
  checksums: {"boltons/setutils.py": "6ab48930c8bd"}
  failing:
    - "tests/test_setutils.py::test_iset_slice_after_removal"
    - "tests/test_setutils.py::test_iset_slice_agreement"
