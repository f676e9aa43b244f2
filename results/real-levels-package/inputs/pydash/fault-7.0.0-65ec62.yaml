# Written by `regraft mine`.
id: "pydash/fault-7.0.0-65ec62"
subject: subject.yaml
edits:
  - {file: "src/pydash/strings.py", line: 1538, find: ": t.Any, separator: str = \"-\") -> str", replace: ", separator=\"-\")"}
  - {file: "src/pydash/strings.py", line: 1569, to: 1572, replace: "        unicodedata.normalize(\"NFKD\", pyd.to_string(text)).encode(\"ascii\", \"ignore\").decode(\"utf8\")"}
mined:
  fixed_in: "7.0.0"
  checksums: {"src/pydash/strings.py": "1da2fec0ff77"}
  failing:
    - "tests/test_strings.py::test_slugify"
