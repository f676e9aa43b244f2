# Written by `regraft mine`.
id: "webob/fault-1.8.7-51c289"
subject: subject.yaml
edits:
  - {file: "src/webob/response.py", line: 1256, to: 1264, replace: "            # Weird feature: http://bugs.python.org/issue5784\n            self.body = zlib.decompress(self.body, -15)"}
mined:
  fixed_in: "1.8.7"
  checksums: {"src/webob/response.py": "eac53a1c15c3"}
  failing:
    - "tests/test_response.py::test_decode_content_with_deflate_and_zlib_header"
