# Written by `regraft mine`.
id: "webob/fault-1.8.0-810617"
subject: subject.yaml
edits:
  - {file: "src/webob/static.py", line: 150, to: 152, replace: "        if not os.path.isfile(path):"}
  - {file: "src/webob/static.py", line: 153, insert_after: "        elif not path.startswith(self.path):\n            return exc.HTTPForbidden()"}
mined:
  fixed_in: "1.8.0"
  checksums: {"src/webob/static.py": "5ec6177c68cd"}
  failing:
    - "tests/test_static.py::TestDirectoryApp::test_dont_leak_parent_directory_file_existance"
