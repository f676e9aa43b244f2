# Written by `regraft mine`.
id: "boltons/fault-26.1.0-09b45f"
subject: subject.yaml
edits:
  - {file: "boltons/fileutils.py", line: 533, delete: true}
mined:
  fixed_in: "26.1.0"
  checksums: {"boltons/fileutils.py": "ded4b2ad41bc"}
  failing:
    - "tests/test_fileutils.py::test_iter_find_files_pathlike"
