# Written by `regraft mine`.
id: "pyflakes/fault-3.4.0-3018e6"
subject: subject.yaml
edits:
  - {file: "pyflakes/checker.py", line: 1196, to: 1199, replace: "            self.annotationsFutureEnabled"}
mined:
  fixed_in: "3.4.0"
  checksums: {"pyflakes/checker.py": "9120ea77a78c"}
  failing:
    - "pyflakes/test/test_type_annotations.py::TestTypeAnnotations::test_annotations_do_not_define_names_with_future_annotations"
