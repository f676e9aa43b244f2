# Written by `regraft mine`.
id: "furl/fault-2.1.3-1cd2f7"
subject: subject.yaml
edits:
  - {file: "furl/furl.py", line: 1108, replace: "        pairstrs = [s2 for s1 in querystr.split('&') for s2 in s1.split(';')]"}
mined:
  fixed_in: "2.1.3"
  checksums: {"furl/furl.py": "8dc121e95876"}
  failing:
    - "tests/test_furl.py::TestFurl::test_odd_urls"
    - "tests/test_furl.py::TestQuery::test_params"
