# Written by `regraft mine`.
id: "boltons/fault-26.0.0-52ca6e"
subject: subject.yaml
edits:
  - {file: "boltons/dictutils.py", line: 372, to: 373, replace: "                    other[selfk] == self[selfk]"}
mined:
  fixed_in: "26.0.0"
  checksums: {"boltons/dictutils.py": "f89cc672d532"}
  failing:
    - "tests/test_dictutils.py::test_eq_with_dict"
    - "tests/test_urlutils.py::test_query_param_dict_eq_with_dict"
