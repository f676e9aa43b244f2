# Written by `regraft mine`.
id: "humanize/fault-4.15.0-214dca"
subject: subject.yaml
edits:
  - {file: "src/humanize/i18n.py", line: 90, find: "FileNotFoundError", replace: "Exception"}
mined:
  fixed_in: "4.15.0"
  checksums: {"src/humanize/i18n.py": "266af60cf7bd"}
  failing:
    - "tests/test_i18n.py::TestActivate::test_default_locale_path_null__spec__"
    - "tests/test_i18n.py::TestActivate::test_default_locale_path_undefined__spec__"
