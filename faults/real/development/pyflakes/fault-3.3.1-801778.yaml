# Written by `regraft mine`.
id: "pyflakes/fault-3.3.1-801778"
subject: subject.yaml
edits:
  - {file: "pyflakes/checker.py", line: 986, to: 991, replace: "                # it may be a re-assignment to an already existing name\n                scope.setdefault(value.name, value)"}
mined:
  fixed_in: "3.3.1"
  checksums: {"pyflakes/checker.py": "9120ea77a78c"}
  failing:
    - "pyflakes/test/test_other.py::TestUnusedAssignment::test_assign_expr_after_annotation"
