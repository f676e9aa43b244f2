# Written by `regraft mine`.
id: "tabulate/fault-0.8.8-4cae97"
subject: subject.yaml
edits:
  - {file: "tabulate/__init__.py", line: 1519, to: 1522, replace: "            if tabular_data.index.name is not None:"}
  - {file: "tabulate/__init__.py", line: 1561, to: 1562, replace: "        elif len(rows) > 0 and isinstance(rows[0], dict):\n            # dict or OrderedDict"}
mined:
  fixed_in: "0.8.8"
  checksums: {"tabulate/__init__.py": "9050f8b25c2e"}
  failing:
    - "test/test_input.py::test_list_of_userdicts"
    - "test/test_input.py::test_list_of_userdicts_keys"
