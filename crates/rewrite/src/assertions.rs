//! Finds the functions in a project's source that assert on its tests' behalf. They are part of the
//! tests, wherever they lie: a patch that weakened one would pass with the fault still there.

use std::collections::HashSet;

use regraft_core::source::StatementKind;
use regraft_core::syntax::{Kind, Module, ParsedStatement, Role};

/// Whether `new` lacks one of the assertion helpers of `old`, as it was written.
pub(crate) fn alters_a_helper(old: &Module, new: &Module) -> bool {
    !helpers(old).is_subset(&helpers(new))
}

fn helpers(module: &Module) -> HashSet<&str> {
    let all = module.statements.iter().filter(|it| is_helper(module, it));
    all.map(|it| module.text(&it.span)).collect()
}

/// A function that asserts, and either does nothing else or says so by its name.
fn is_helper(module: &Module, function: &ParsedStatement) -> bool {
    let body = &module.statements[function.nested.clone()];
    function.kind == StatementKind::Function
        && body.iter().any(|it| asserts(module, it))
        && (is_named_assert(&function.name) || !body.iter().any(|it| does_more(module, it)))
}

fn is_named_assert(name: &str) -> bool {
    name.trim_start_matches('_').starts_with("assert")
}

fn asserts(module: &Module, statement: &ParsedStatement) -> bool {
    match (statement.kind, &statement.roots[..]) {
        (StatementKind::OtherSimple, _) => module.text(&statement.span).starts_with("assert"),
        (StatementKind::Raise, [error, ..]) => error.name() == "AssertionError",
        (StatementKind::Expression, [call]) => {
            let is_of_a_library = call.kind == Kind::Call && call.receiver().is_some();
            is_of_a_library && is_named_assert(call.name())
        }
        _ => false,
    }
}

/// Whether it gives a value, or may change something outside its function.
fn does_more(module: &Module, statement: &ParsedStatement) -> bool {
    match statement.kind {
        StatementKind::Return => !statement.roots.is_empty(),
        StatementKind::Declaration => true,
        StatementKind::Expression | StatementKind::Raise => !asserts(module, statement),
        _ => (statement.nodes()).any(|it| {
            it.role == Role::Target && matches!(it.kind, Kind::Attribute | Kind::Subscript)
        }),
    }
}

#[cfg(test)]
mod tests {
    use regraft_core::source::SourceFile;

    use crate::{Hints, nonsense};

    /// Whether a patch may change the function's `a == b`.
    fn is_editable(name: &str, body: &str) -> bool {
        let old = format!("def {name}(a, b):\n  {}\n", body.replace('\n', "\n  "));
        let [old, new] = [old.clone(), old.replace("a == b", "a <= b")].map(|text| SourceFile {
            path: "m.py".into(),
            bytes: text.into(),
        });
        nonsense(&old, &new, &Hints::new("", [])).is_none()
    }

    #[test]
    fn a_function_that_asserts_for_the_tests_is_not_edited() {
        for (name, body) in [
            ("same", "'Compares.'\nassert a == b, 'they differ'"),
            (
                "same",
                "c = a == b\nif c:\n  return\nraise AssertionError(a)",
            ),
            ("same", "a.assertTrue(a == b)"),
            ("_assert_same", "print(a)\nassert a == b\nreturn a"),
        ] {
            assert!(!is_editable(name, body), "{body}");
        }
    }

    #[test]
    fn one_that_asserts_on_the_way_to_its_work_is() {
        for (name, body) in [
            ("f", "assert a == b\nreturn a"),
            ("f", "assert a == b\na.append(b)"),
            ("f", "assert a == b\na.c = b"),
            ("f", "assert a == b\nyield a"),
            ("f", "global c\nassert a == b\nc = a"),
            ("f", "assert a\nif a == b:\n  raise ValueError"),
            ("assert_same", "if a == b:\n  raise ValueError"),
        ] {
            assert!(is_editable(name, body), "{body}");
        }
    }
}
