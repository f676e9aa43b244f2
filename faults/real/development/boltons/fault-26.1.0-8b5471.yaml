# Written by `regraft mine`.
id: "boltons/fault-26.1.0-8b5471"
subject: subject.yaml
edits:
  - {file: "boltons/setutils.py", line: 162, to: 163, delete: true}
mined:
  fixed_in: "26.1.0"
  checksums: {"boltons/setutils.py": "6ab48930c8bd"}
  failing:
    - "tests/test_setutils.py::test_iset_scalar_index_bounds"
    - "tests/test_setutils.py::test_iset_scalar_index_multiple_dead_intervals"
