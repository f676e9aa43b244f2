# Written by `regraft mine`.
id: "parso/fault-0.8.3-8daee6"
subject: subject.yaml
edits:
  - {file: "parso/python/pep8.py", line: 219, to: 220, replace: "            if (not prefix.endswith('\\n') and (\n                    prefix or prev is None or prev.value != '\\n')):"}
mined:
  fixed_in: "0.8.3"
  checksums: {"parso/python/pep8.py": "f1d50808cab7"}
  failing:
    - "test/test_pep8.py::test_eof_newline"
