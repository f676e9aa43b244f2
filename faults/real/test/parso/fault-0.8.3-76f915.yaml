# Written by `regraft mine`.
id: "parso/fault-0.8.3-76f915"
subject: subject.yaml
edits:
  - {file: "parso/python/tree.py", line: 666, to: 670, replace: "        self.children[1:-2] = _create_params(self, self.children[1:-2])"}
mined:
  fixed_in: "0.8.3"
  checksums: {"parso/python/tree.py": "4356f3f54e31"}
  failing:
    - "test/test_dump_tree.py::test_dump_parser_tree"
