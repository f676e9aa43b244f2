# Written by `regraft mine`.
id: "cssselect/fault-1.5.0-600769"
subject: subject.yaml
edits:
  - {file: "cssselect/parser.py", line: 335, to: 338, replace: "            selector_arguments.append(selarg.lstrip(\"*\"))\n        args_str = \", \".join(str(s) for s in selector_arguments)"}
mined:
  fixed_in: "1.5.0"
  checksums: {"cssselect/parser.py": "671b8ad1ed07"}
  failing:
    - "tests/test_cssselect.py::TestCssselect::test_css_export"
