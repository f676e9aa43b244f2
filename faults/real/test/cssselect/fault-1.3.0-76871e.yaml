# Written by `regraft mine`.
id: "cssselect/fault-1.3.0-76871e"
subject: subject.yaml
edits:
  - {file: "cssselect/xpath.py", line: 736, replace: "                \"Expected a single string or ident for :lang(), got %r\" % function.arguments"}
  - {file: "cssselect/xpath.py", line: 738, to: 739, replace: {from: {pypi: "cssselect==1.2.0", sha256: 666b19839cfaddb9ce9d36bfe4c969132c647b92fc9088c4e23f786b30f1b3dc}, file: "cssselect/xpath.py", line: 623, to: 624}}
mined:
  fixed_in: "1.3.0"
  checksums: {"cssselect/xpath.py": "66b5887e680b"}
  failing:
    - "tests/test_cssselect.py::TestCssselect::test_lang"
    - "tests/test_cssselect.py::TestCssselect::test_select"
