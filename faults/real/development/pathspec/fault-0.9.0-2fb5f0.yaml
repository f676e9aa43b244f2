# Written by `regraft mine`.
id: "pathspec/fault-0.9.0-2fb5f0"
subject: subject.yaml
edits:
  - {file: "pathspec/util.py", line: 525, to: 530, replace: "\u0009# Remove current directory prefix.\n\u0009if norm_file.startswith('./'):"}
mined:
  fixed_in: "0.9.0"
  checksums: {"pathspec/util.py": "ece014edf297"}
  failing:
    - "tests/test_05_pathspec.py::PathSpecTest::test_01_absolute_dir_paths_1"
    - "tests/test_05_pathspec.py::PathSpecTest::test_01_absolute_dir_paths_2"
