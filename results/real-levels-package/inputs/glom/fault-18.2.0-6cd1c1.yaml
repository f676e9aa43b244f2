# Written by `regraft mine`.
id: "glom/fault-18.2.0-6cd1c1"
subject: subject.yaml
edits:
  - {file: "glom/core.py", line: 481, to: 484, replace: "        return ('%s(%r, %r, %r, %r)'\n                % (cn, self.op, self.target_type, self.type_map, self.path))"}
mined:
  fixed_in: "18.2.0"
  checksums: {"glom/core.py": "e30a9e2807af"}
  failing:
    - "glom/test/test_target_types.py::test_types_bare"
