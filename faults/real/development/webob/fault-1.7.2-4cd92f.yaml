# Written by `regraft mine`.
id: "webob/fault-1.7.2-4cd92f"
subject: subject.yaml
edits:
  - {file: "src/webob/request.py", line: 1644, to: 1646, replace: "        assert name is not None, 'Value associated with no name: %r' % value\n        wt('Content-Disposition: form-data; name=\"%s\"' % name)"}
mined:
  fixed_in: "1.7.2"
  checksums: {"src/webob/request.py": "1f7b12d827a5"}
  failing:
    - "tests/test_request.py::TestRequest_functional::test_none_field_name"
