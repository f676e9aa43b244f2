# Written by `regraft mine`.
id: "humanize/fault-4.12.0-2f36a7"
subject: subject.yaml
edits:
  - {file: "src/humanize/i18n.py", line: 60, find: " | None,", replace: ","}
  - {file: "src/humanize/i18n.py", line: 78, to: 81, delete: true}
mined:
  fixed_in: "4.12.0"
  checksums: {"src/humanize/i18n.py": "266af60cf7bd"}
  failing:
    - "tests/test_i18n.py::TestActivate::test_en_locale"
