# Written by `regraft mine`.
id: "cssselect/fault-1.6.0-c1a105"
subject: subject.yaml
edits:
  - {file: "cssselect/xpath.py", line: 474, to: 481, replace: "        if selector.namespace:"}
mined:
  fixed_in: "1.6.0"
  checksums: {"cssselect/xpath.py": "66b5887e680b"}
  failing:
    - "tests/test_cssselect.py::TestCssselect::test_translation"
