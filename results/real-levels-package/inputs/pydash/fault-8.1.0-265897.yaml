# Written by `regraft mine`.
id: "pydash/fault-8.1.0-265897"
subject: subject.yaml
edits:
  - {file: "src/pydash/arrays.py", line: 1354, to: 1357, replace: "        del array[index]"}
mined:
  fixed_in: "8.1.0"
  checksums: {"src/pydash/arrays.py": "392596822b98"}
  failing:
    - "tests/test_arrays.py::test_pull_at"
