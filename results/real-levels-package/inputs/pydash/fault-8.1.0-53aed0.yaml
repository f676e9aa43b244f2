# Written by `regraft mine`.
id: "pydash/fault-8.1.0-53aed0"
subject: subject.yaml
edits:
  - {file: "src/pydash/arrays.py", line: 2858, to: 2862, replace: "    yield next(iterable)"}
mined:
  fixed_in: "8.1.0"
  checksums: {"src/pydash/arrays.py": "392596822b98"}
  failing:
    - "tests/test_arrays.py::test_intersperse"
