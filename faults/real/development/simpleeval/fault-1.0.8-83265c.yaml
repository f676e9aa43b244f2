# Written by `regraft mine`.
id: "simpleeval/fault-1.0.8-83265c"
subject: subject.yaml
edits:
  - {file: "simpleeval.py", line: 632, find: ", set, frozenset", replace: ""}
mined:
  fixed_in: "1.0.8"
  checksums: {"simpleeval.py": "73a34be826de"}
  failing:
    - "tests/test_security.py::TestTryingToBreakOut::test_forbidden_function_in_list_passed_to_custom_function"
