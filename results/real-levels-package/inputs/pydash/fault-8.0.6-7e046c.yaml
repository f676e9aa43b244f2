# Written by `regraft mine`.
id: "pydash/fault-8.0.6-7e046c"
subject: subject.yaml
edits:
  - {file: "src/pydash/objects.py", line: 1059, to: 1060, delete: true}
mined:
  fixed_in: "8.0.6"
  checksums: {"src/pydash/objects.py": "ba4721768991"}
  failing:
    - "tests/test_objects.py::test_invoke__raises_for_objects_when_path_restricted"
