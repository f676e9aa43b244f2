# Written by `regraft mine`.
id: "pyflakes/fault-3.3.2-69f6e8"
subject: subject.yaml
edits:
  - {file: "pyflakes/checker.py", line: 966, find: "(ClassScope, FunctionScope)", replace: "FunctionScope"}
mined:
  fixed_in: "3.3.2"
  checksums: {"pyflakes/checker.py": "9120ea77a78c"}
  failing:
    - "pyflakes/test/test_doctests.py::TestOther::test_global_nonlocal_in_class_bodies"
    - "pyflakes/test/test_other.py::Test::test_global_nonlocal_in_class_bodies"
