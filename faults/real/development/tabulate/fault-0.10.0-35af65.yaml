# Written by `regraft mine`.
id: "tabulate/fault-0.10.0-35af65"
subject: subject.yaml
edits:
  - {file: "tabulate/__init__.py", line: 276, find: "f\"{align}{width:d}\"", replace: "\"{:d}{}\".format(width, align)"}
  - {file: "tabulate/__init__.py", line: 287, to: 288, replace: "            header_list += ['options=\"' + \",\".join(options_list) + '\"']"}
  - {file: "tabulate/__init__.py", line: 313, find: "_asciidoc_row", replace: " _asciidoc_row"}
mined:
  fixed_in: "0.10.0"
  checksums: {"tabulate/__init__.py": "9050f8b25c2e"}
  failing:
    - "test/test_output.py::test_asciidoc"
    - "test/test_output.py::test_asciidoc_headerless"
