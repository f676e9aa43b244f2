# Written by `regraft mine`.
id: "simpleeval/fault-1.0.0-ef4031"
subject: subject.yaml
edits:
  - {file: "simpleeval.py", line: 922, delete: true}
mined:
  fixed_in: "1.0.0"
  checksums: {"simpleeval.py": "73a34be826de"}
  failing:
    - "tests/test_comprehensions.py::TestComprehensions::test_dictcomp_basic"
    - "tests/test_comprehensions.py::TestComprehensions::test_dictcomp_nested_unpack"
    - "tests/test_comprehensions.py::TestComprehensions::test_dictcomp_unpack"
    - "tests/test_comprehensions.py::TestComprehensions::test_dictcomp_with_if"
    - "tests/test_comprehensions.py::TestComprehensions::test_dictcomp_with_multiple_if"
    - "tests/test_comprehensions.py::TestComprehensions::test_dictcomp_with_self_reference"
