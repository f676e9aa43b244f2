# Written by `regraft mine`.
id: "bleach/fault-5.0.0-143306"
subject: subject.yaml
edits:
  - {file: "bleach/html5lib_shim.py", line: 684, delete: true}
  - {file: "bleach/html5lib_shim.py", line: 686, to: 688, replace: "            break\n        possible_entity += c"}
mined:
  fixed_in: "5.0.0"
  checksums: {"bleach/html5lib_shim.py": "4c8538ab6572"}
  failing:
    - "tests/test_clean.py::test_character_entities_handling"
