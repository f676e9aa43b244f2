# Written by `regraft mine`.
id: "docstring-parser/fault-0.18.0-5fcf80"
subject: subject.yaml
edits:
  - {file: "docstring_parser/numpydoc.py", line: 50, replace: "    r\"(?<!\\S)[Dd]efault(?: is | = |: |s to |)\\s*(?P<value>[\\w\\-\\.]*\\w)\""}
mined:
  fixed_in: "0.18.0"
  checksums: {"docstring_parser/numpydoc.py": "aa4f174b94f3"}
  failing:
    - "docstring_parser/tests/test_numpydoc.py::test_compose"
    - "docstring_parser/tests/test_numpydoc.py::test_default_args"
    - "docstring_parser/tests/test_numpydoc.py::test_param_default_regex"
