# Written by `regraft mine`.
id: "pydash/fault-8.0.4-d60a39"
subject: subject.yaml
edits:
  - {file: "src/pydash/arrays.py", line: 2705, to: 2709, replace: "        keys, values = unzip(keys)"}
mined:
  fixed_in: "8.0.4"
  checksums: {"src/pydash/arrays.py": "392596822b98"}
  failing:
    - "tests/test_arrays.py::test_zip_object"
