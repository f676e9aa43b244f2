# Written by `regraft mine`.
id: "simpleeval/fault-0.9.10-bf846f"
subject: subject.yaml
edits:
  - {file: "simpleeval.py", line: 1008, to: 1011, replace: "        do_generator()\n\n        self.nodes.update({ast.Name: previous_name_evaller})"}
mined:
  fixed_in: "0.9.10"
  checksums: {"simpleeval.py": "73a34be826de"}
  failing:
    - "tests/test_comprehensions.py::TestComprehensions::test_no_leaking_names"
