# Written by `regraft mine`.
id: "mako/fault-1.4.2-07cd9d"
subject: subject.yaml
edits:
  - {file: "mako/template.py", line: 269, to: 274, replace: "        u_norm = os.path.normpath(u_norm)"}
mined:
  fixed_in: "1.4.2"
  checksums: {"mako/template.py": "bc07b3f3dd37"}
  failing:
    - "test/test_lookup.py::LookupTest::test_dont_accept_traversal_outside_of_root"
    - "test/test_template.py::FilenameToURITest::test_dont_accept_relative_outside_of_root"
