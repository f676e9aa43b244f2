# Written by `regraft mine`.
id: "pyflakes/fault-3.3.0-66224a"
subject: subject.yaml
edits:
  - {file: "pyflakes/checker.py", line: 1889, to: 1890, delete: true}
mined:
  fixed_in: "3.3.0"
  checksums: {"pyflakes/checker.py": "9120ea77a78c"}
  failing:
    - "pyflakes/test/test_doctests.py::TestImports::test_usedAndGlobal"
    - "pyflakes/test/test_doctests.py::TestImports::test_usedInGlobal"
    - "pyflakes/test/test_doctests.py::TestOther::test_globalDeclaredInDifferentScope"
    - "pyflakes/test/test_doctests.py::TestOther::test_unused_global_in_class"
    - "pyflakes/test/test_doctests.py::TestOther::test_unused_global_statement"
    - "pyflakes/test/test_doctests.py::TestOther::test_unused_global_statement_not_marked_as_used_by_nested_scope"
    - "pyflakes/test/test_doctests.py::TestOther::test_unused_nonlocal_in_clas"
    - "pyflakes/test/test_doctests.py::TestOther::test_unused_nonlocal_statement"
    - "pyflakes/test/test_doctests.py::TestUndefinedNames::test_global_reset_name_only"
    - "pyflakes/test/test_doctests.py::TestUndefinedNames::test_laterRedefinedGlobalFromNestedScope2"
    - "pyflakes/test/test_imports.py::Test::test_usedAndGlobal"
    - "pyflakes/test/test_imports.py::Test::test_usedInGlobal"
    - "pyflakes/test/test_other.py::Test::test_globalDeclaredInDifferentScope"
    - "pyflakes/test/test_other.py::Test::test_unused_global_in_class"
    - "pyflakes/test/test_other.py::Test::test_unused_global_statement"
    - "pyflakes/test/test_other.py::Test::test_unused_global_statement_not_marked_as_used_by_nested_scope"
    - "pyflakes/test/test_other.py::Test::test_unused_nonlocal_in_clas"
    - "pyflakes/test/test_other.py::Test::test_unused_nonlocal_statement"
    - "pyflakes/test/test_undefined_names.py::Test::test_global_reset_name_only"
    - "pyflakes/test/test_undefined_names.py::Test::test_laterRedefinedGlobalFromNestedScope2"
