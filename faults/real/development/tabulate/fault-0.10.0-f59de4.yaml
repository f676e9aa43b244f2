# Written by `regraft mine`.
id: "tabulate/fault-0.10.0-f59de4"
subject: subject.yaml
edits:
  - {file: "tabulate/__init__.py", line: 189, to: 191, replace: "        \"right\": 'align=\"right\"| ',\n        \"center\": 'align=\"center\"| ',\n        \"decimal\": 'align=\"right\"| ',"}
mined:
  fixed_in: "0.10.0"
  checksums: {"tabulate/__init__.py": "9050f8b25c2e"}
  failing:
    - "test/test_output.py::test_mediawiki"
    - "test/test_output.py::test_mediawiki_headerless"
