# Written by `regraft mine`.
id: "mako/fault-1.2.4-0da7b4"
subject: subject.yaml
edits:
  - {file: "mako/codegen.py", line: 1261, to: 1267, replace: "    r\"^for\\s+((?:\\(?)\\s*[A-Za-z_][A-Za-z_0-9]*\"\n    r\"(?:\\s*,\\s*(?:[A-Za-z_][A-Za-z0-9_]*),??)*\\s*(?:\\)?))\\s+in\\s+(.*):\""}
mined:
  fixed_in: "1.2.4"
  checksums: {"mako/codegen.py": "3379e7c10314"}
  failing:
    - "test/test_loop.py::TestLoop::test__FOR_LOOP"
