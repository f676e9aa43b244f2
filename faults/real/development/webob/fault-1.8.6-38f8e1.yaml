# Written by `regraft mine`.
id: "webob/fault-1.8.6-38f8e1"
subject: subject.yaml
edits:
  - {file: "src/webob/cookies.py", line: 297, to: 304, replace: "                add(b'SameSite=' + self.samesite)\n        return native_(b'; '.join(result), 'ascii')"}
mined:
  fixed_in: "1.8.6"
  checksums: {"src/webob/cookies.py": "96c9e452adb9"}
  failing:
    - "tests/test_cookies.py::test_cookie_samesite_none_not_secure"
