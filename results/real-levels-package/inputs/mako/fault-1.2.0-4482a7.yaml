# Written by `regraft mine`.
id: "mako/fault-1.2.0-4482a7"
subject: subject.yaml
edits:
  - {file: "mako/runtime.py", line: 831, to: 834, replace: "    except exceptions.TopLevelLookupException:\n        raise exceptions.TemplateLookupException(str(compat.exception_as()))"}
mined:
  fixed_in: "1.2.0"
  checksums: {"mako/runtime.py": "117b307f66ad"}
  failing:
    - "test/test_namespace.py::NamespaceTest::test_nonexistent_namespace_uri"
