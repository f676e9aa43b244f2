# Written by `regraft mine`.
id: "pyflakes/fault-4.0.0-24ea2f"
subject: subject.yaml
edits:
  - {file: "pyflakes/api.py", line: 15, find: "dt", replace: "dmu"}
mined:
  fixed_in: "4.0.0"
  checksums: {"pyflakes/api.py": "b2d2a355f857"}
  failing:
    - "pyflakes/test/test_api.py::TestIterSourceCode::test_shebang"
