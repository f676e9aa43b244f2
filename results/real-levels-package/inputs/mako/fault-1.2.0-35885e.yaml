# Written by `regraft mine`.
id: "mako/fault-1.2.0-35885e"
subject: subject.yaml
edits:
  - {file: "mako/lookup.py", line: 241, find: " as e", replace: ""}
  - {file: "mako/lookup.py", line: 252, to: 253, replace: "                    \"Cant locate template for uri %r\" % uri\n                )"}
mined:
  fixed_in: "1.2.0"
  checksums: {"mako/lookup.py": "2fe6ee57bf25"}
  failing:
    - "test/test_lookup.py::LookupTest::test_directory_lookup"
    - "test/test_namespace.py::NamespaceTest::test_nonexistent_namespace_uri"
