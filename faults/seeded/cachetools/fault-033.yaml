# Written by `regraft seed` with seed 0.
subject: "../subjects/cachetools.yaml"
edits:
  - {file: "src/cachetools/_descriptor.py", line: 165, find: "pop", replace: "get"}
seeded:
  operator: expression
  family: callee
  location: {file: "src/cachetools/_descriptor.py", lines: [165]}
  needs: rewrite
  undo:
    expression: "rewrite src/cachetools/_descriptor.py#90 at 7..17 to kwargs.pop"
  checksum: "5f65ed1944b8"
  failing:
    - "tests.test_cachedmethod.UnboundMethodTest.test_class_call_keyword_receiver"
