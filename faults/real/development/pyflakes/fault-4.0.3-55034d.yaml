# Written by `regraft mine`.
id: "pyflakes/fault-4.0.3-55034d"
subject: subject.yaml
edits:
  - {file: "pyflakes/checker.py", line: 1586, to: 1588, replace: "            _non_annotations(node.args[2:])"}
  - {file: "pyflakes/checker.py", line: 1611, to: 1613, replace: "            _non_annotations(node.args[2:])"}
mined:
  fixed_in: "4.0.3"
  checksums: {"pyflakes/checker.py": "9120ea77a78c"}
  failing:
    - "pyflakes/test/test_type_annotations.py::TestTypeAnnotations::test_namedtuple_non_list_args"
    - "pyflakes/test/test_type_annotations.py::TestTypeAnnotations::test_typeddict_not_dict"
