# Written by `regraft mine`.
id: "boltons/fault-26.1.0-a545b8"
subject: subject.yaml
edits:
  - {file: "boltons/fileutils.py", line: 389, find: "os.fspath(dest_path)", replace: "dest_path"}
  - {file: "boltons/fileutils.py", line: 403, find: "self.dest_path", replace: "dest_path"}
mined:
  fixed_in: "26.1.0"
  checksums: {"boltons/fileutils.py": "ded4b2ad41bc"}
  failing:
    - "tests/test_fileutils.py::test_atomicsaver_pathlike"
