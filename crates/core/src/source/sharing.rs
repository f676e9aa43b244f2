//! Names by which one test can leave something for the next.

use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::Ranged;

use super::blocks::blocks;
use super::parse::parse;
use super::words::identifiers;

/// Which objects of a module are likely to be changed while the tests run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Code {
    /// Only those that start empty or are assigned to. Most of its others are constants.
    Program,
    /// Also any that is made for a whole module, class or session.
    Tests,
}

/// The names of a module's objects that outlive a test.
pub(crate) fn shared_names(bytes: &[u8], code: Code) -> Vec<String> {
    let (mut names, mut globals, mut written) = (Vec::new(), Vec::new(), Vec::new());
    visit(bytes, |statement, is_in_function| match statement {
        Stmt::Global(it) => names.extend(it.names.iter().map(ToString::to_string)),
        Stmt::FunctionDef(it) if code == Code::Tests => {
            let mut decorators = it.decorator_list.iter();
            let has_scope = |text| identifiers(text).any(|(word, _)| word == b"scope");
            let is_wide =
                decorators.any(|it| bytes.get(it.range.to_std_range()).is_some_and(has_scope));
            names.extend(is_wide.then(|| it.name.to_string()));
        }
        _ => match assignment(statement) {
            Some((Expr::Name(name), value)) if !is_in_function => match may_change(value, code) {
                true => names.push(name.id.to_string()),
                false => globals.push(name.id.to_string()),
            },
            Some((Expr::Attribute(it), _)) if code == Code::Tests && is_class(&it.value) => {
                names.push(it.attr.to_string());
            }
            Some((target, _)) if is_in_function => written.extend(container(target)),
            _ => {}
        },
    });
    names.extend(globals.into_iter().filter(|it| written.contains(it)));
    names
}

/// The text of each function in the module that is called `name`.
pub(crate) fn functions_named<'a>(bytes: &'a [u8], name: &str) -> Vec<&'a [u8]> {
    let mut found = Vec::new();
    visit(bytes, |statement, _| {
        if statement
            .as_function_def_stmt()
            .is_some_and(|it| it.name.as_str() == name)
        {
            found.extend(bytes.get(statement.range().to_std_range()));
        }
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
    let owner = match target {
        Expr::Subscript(it) => &it.value,
        Expr::Attribute(it) => &it.value,
        _ => return None,
    };
    Some(owner.as_name_expr()?.id.to_string())
}

fn may_change(value: &Expr, code: Code) -> bool {
    match value {
        Expr::List(it) => it.elts.is_empty() || code == Code::Tests,
        Expr::Dict(it) => it.items.is_empty() || code == Code::Tests,
        Expr::Call(it) => {
            let container = it.func.as_name_expr().map(|name| name.id.as_str());
            let is_empty = matches!(container, Some("set" | "dict" | "list" | "deque"))
                && it.arguments.is_empty();
            is_empty || container == Some("defaultdict") || code == Code::Tests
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
        let names = |code| {
            let mut names = shared_names(text.as_bytes(), code);
            names.sort();
            names
        };
        assert_eq!(names(Code::Program), ["count", "log"]);
        assert_eq!(names(Code::Tests), ["cart", "count", "log", "shop", "wide"]);
    }
}
