# Written by `regraft mine`.
id: "cssselect/fault-0.8-95da91"
subject: subject.yaml
edits:
  - {file: "cssselect/xpath.py", line: 784, find: "string-length", replace: "normalize-space"}
mined:
  fixed_in: "0.8"
  checksums: {"cssselect/xpath.py": "66b5887e680b"}
  failing:
    - "tests/test_cssselect.py::TestCssselect::test_select"
    - "tests/test_cssselect.py::TestCssselect::test_translation"
