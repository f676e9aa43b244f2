//! Names by which one test can leave something for the next.

use std::ops::Range;

use regraft_core::text::identifiers;
use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::Ranged;

use super::blocks::blocks;
use super::parse::parse;

/// Methods that change a container, and whose result may be used too.
const CHANGING: &[&str] = &["pop", "popitem", "popleft", "setdefault", "next"];
/// Methods that are called for an effect which no later test sees.
const LOGGING: &[&str] = &[
    "debug",
    "info",
    "warn",
    "warning",
    "error",
    "exception",
    "critical",
    "log",
];

/// Which objects of a module are likely to be changed while the tests run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ModuleRole {
    /// Only those that start empty or that a function changes. Most others are constants.
    Program,
    /// Also any that is made for a whole module, class or session.
    Tests,
}

/// The names of a module's objects that outlive a test.
pub fn shared_names(bytes: &[u8], role: ModuleRole) -> Vec<String> {
    let (mut names, mut globals, mut written) = (Vec::new(), Vec::new(), Vec::new());
    visit(bytes, |statement, is_in_function| match statement {
        Stmt::Global(it) => names.extend(it.names.iter().map(ToString::to_string)),
        Stmt::FunctionDef(it) if role == ModuleRole::Tests => {
            let mut decorators = it.decorator_list.iter();
            let has_scope = |text| identifiers(text).any(|(word, _)| word == b"scope");
            let is_wide =
                decorators.any(|it| bytes.get(it.range.to_std_range()).is_some_and(has_scope));
            names.extend(is_wide.then(|| it.name.to_string()));
        }
        Stmt::Expr(it) if is_in_function => written.extend(receiver(&it.value).and_then(variable)),
        _ => match assignment(statement) {
            Some((Expr::Name(name), value)) if !is_in_function => match may_change(value, role) {
                true => names.push(name.id.to_string()),
                false => globals.push(name.id.to_string()),
            },
            Some((Expr::Attribute(it), _)) if is_class(&it.value) => {
                names.push(it.attr.to_string());
            }
            Some((target, _)) if is_in_function => written.extend(container(target)),
            _ => {}
        },
    });
    names.extend(globals.into_iter().filter(|it| written.contains(it)));
    names
}

/// The name and place of each function in the module.
pub fn functions(bytes: &[u8]) -> Vec<(String, Range<usize>)> {
    let mut found = Vec::new();
    visit(bytes, |statement, _| {
        if let Stmt::FunctionDef(it) = statement {
            // The decorators hold cases, which are only read.
            let range = it.name.start().to_usize()..it.end().to_usize();
            found.push((it.name.to_string(), range));
        }
    });
    found
}

/// The pieces of the module's functions that may change an object which they name. Each starts
/// where its statement does.
pub fn changes(bytes: &[u8]) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    visit(bytes, |statement, is_in_function| {
        if !is_in_function || !blocks(statement).into_iter().all(<[Stmt]>::is_empty) {
            return;
        }
        let whole = statement.range().to_std_range();
        let mut words = identifiers(bytes.get(whole.clone()).unwrap_or_default());
        let takes = words.any(|(word, _)| CHANGING.iter().any(|it| it.as_bytes() == word));
        found.extend(match (statement, assignment(statement)) {
            _ if takes => Some(whole),
            (Stmt::Expr(it), _) => (!it.value.is_string_literal_expr()).then_some(whole),
            // It may be changed under its new name.
            (Stmt::Delete(_), _) | (_, Some((_, Expr::Name(_)))) => Some(whole),
            (_, Some((_, value))) => Some(whole.start..value.start().to_usize()),
            _ => None,
        });
    });
    found
}

/// Calls `each` on every statement, with whether it is inside a function.
fn visit(bytes: &[u8], mut each: impl FnMut(&Stmt, bool)) {
    let Ok(parsed) = parse(bytes) else { return };
    let mut unseen = Vec::from_iter(parsed.suite().iter().map(|it| (it, false)));
    while let Some((statement, is_in_function)) = unseen.pop() {
        each(statement, is_in_function);
        let is_in_function = is_in_function || statement.is_function_def_stmt();
        unseen.extend((blocks(statement).into_iter().flatten()).map(|it| (it, is_in_function)));
    }
}

fn assignment(statement: &Stmt) -> Option<(&Expr, &Expr)> {
    match statement {
        Stmt::Assign(it) => Some((it.targets.first()?, &it.value)),
        Stmt::AugAssign(it) => Some((&it.target, &it.value)),
        Stmt::AnnAssign(it) => Some((&it.target, it.value.as_deref()?)),
        _ => None,
    }
}

/// The variable whose item or attribute is assigned.
fn container(target: &Expr) -> Option<String> {
    variable(target).filter(|_| !target.is_name_expr())
}

/// `a` of `a.b[c]`.
fn variable(mut part: &Expr) -> Option<String> {
    loop {
        part = match part {
            Expr::Subscript(it) => &it.value,
            Expr::Attribute(it) => &it.value,
            _ => return Some(part.as_name_expr()?.id.to_string()),
        };
    }
}

/// The object whose method is called, unless that only logs.
fn receiver(call: &Expr) -> Option<&Expr> {
    let method = call.as_call_expr()?.func.as_attribute_expr()?;
    (!LOGGING.contains(&method.attr.as_str())).then_some(&method.value)
}

fn may_change(value: &Expr, role: ModuleRole) -> bool {
    match value {
        Expr::List(it) => it.elts.is_empty() || role == ModuleRole::Tests,
        Expr::Dict(it) => it.items.is_empty() || role == ModuleRole::Tests,
        Expr::Call(it) => {
            let container = it.func.as_name_expr().map(|name| name.id.as_str());
            let is_empty = matches!(container, Some("set" | "dict" | "list" | "deque"))
                && it.arguments.is_empty();
            is_empty || container == Some("defaultdict") || role == ModuleRole::Tests
        }
        _ => false,
    }
}

/// `cls`, `request.cls`, `self.__class__` or `type(self)`.
fn is_class(owner: &Expr) -> bool {
    match owner {
        Expr::Name(it) => it.id == "cls",
        Expr::Attribute(it) => ["cls", "__class__"].contains(&it.attr.as_str()),
        Expr::Call(it) => it.func.as_name_expr().is_some_and(|it| it.id == "type"),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_outlives_a_test_is_shared() {
        let text = "LIMIT = 3\nlog = []\nshop = Shop()\n\
            @fixture(scope='module')\ndef wide(): own = []\n@fixture\ndef narrow(): global count\n\
            class T:\n  def setUpClass(cls): cls.cart = 1\n  def setUp(self): self.mine = []\n";
        let names = |role| {
            let mut names = shared_names(text.as_bytes(), role);
            names.sort();
            names
        };
        assert_eq!(names(ModuleRole::Program), ["cart", "count", "log"]);
        assert_eq!(
            names(ModuleRole::Tests),
            ["cart", "count", "log", "shop", "wide"]
        );
    }
}
