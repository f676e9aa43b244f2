# Written by `regraft mine`.
id: "pydash/fault-8.0.4-7e5b69"
subject: subject.yaml
edits:
  - {file: "src/pydash/arrays.py", line: 2735, to: 2740, replace: "    if values is None:  # pragma: no cover\n        keys, values = unzip(keys)"}
mined:
  fixed_in: "8.0.4"
  checksums: {"src/pydash/arrays.py": "392596822b98"}
  failing:
    - "tests/test_arrays.py::test_zip_object_deep"
