# Written by `regraft mine`.
id: "pyflakes/fault-3.0.0-61fa38"
subject: subject.yaml
edits:
  - {file: "pyflakes/checker.py", line: 2068, insert_after: "        self.handleNode(node.target, node)"}
  - {file: "pyflakes/checker.py", line: 2078, delete: true}
mined:
  fixed_in: "3.0.0"
  checksums: {"pyflakes/checker.py": "9120ea77a78c"}
  failing:
    - "pyflakes/test/test_type_annotations.py::TestTypeAnnotations::test_variable_annotation_references_self_name_undefined"
