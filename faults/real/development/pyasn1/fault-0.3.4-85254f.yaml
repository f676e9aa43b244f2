# Written by `regraft mine`.
id: "pyasn1/fault-0.3.4-85254f"
subject: subject.yaml
edits:
  - {file: "pyasn1/type/namedtype.py", line: 478, find: "return NamedTypes.PostponedError", replace: "raise error.PyAsn1Error"}
mined:
  fixed_in: "0.3.4"
  checksums: {"pyasn1/type/namedtype.py": "724440cd7d11"}
  failing:
    - "tests/type/test_namedtype.py::DuplicateNamedTypesCaseBase::testDuplicateDefaultTags"
