//! Finds code that nobody would write on purpose, so that a patch which adds some is not offered.

use regraft_core::source::{SourceFile, StatementKind};
use regraft_core::syntax::{Expression, Kind, Module, ParsedStatement, Role};
use regraft_core::text::words;

use crate::assertions::alters_a_helper;
use crate::code::Spelling;
use crate::context::library::{self, lists};
use crate::context::types::{BOOL, NONE, NUMBER, STR};
use crate::hints::Hints;

/// Literals that any function might return.
const COMMON: &str = "None True False 0 1 -1 '' \"\" [] () {}";
/// Library functions that give a truth value.
const PREDICATES: &str = "exists isfile isdir islink isabs";
/// Built-in functions whose result is never false.
const ALWAYS_TRUE: &str = "type id iter map filter zip enumerate reversed object";

type Count = fn(&Module, &ParsedStatement) -> usize;

const FLAWS: [(Count, &str); 4] = [
    (idle, "it leaves code that does nothing"),
    (dead, "it puts code out of reach"),
    (constant, "it makes a condition constant"),
    (repeated, "it tests what is known already"),
];

/// Why a change of a file is nonsense, if it is. Flaws that the file had before do not count.
pub fn nonsense(old: &SourceFile, new: &SourceFile, hints: &Hints) -> Option<&'static str> {
    let read = |it: &SourceFile| {
        it.language()
            .expressions()?
            .read(&it.bytes, &it.structure()?)
    };
    let (old, new) = (read(old)?, read(new)?);
    if alters_a_helper(&old, &new) {
        return Some("it changes what the tests assert");
    }
    let grows = |count: &dyn Fn(&Module, &ParsedStatement) -> usize| {
        let total = |module: &Module| -> usize {
            module.statements.iter().map(|it| count(module, it)).sum()
        };
        total(&new) > total(&old)
    };
    let recites = |_: &Module, statement: &ParsedStatement| {
        let is_expected = |it: &&Expression| {
            it.is_literal()
                && !lists(COMMON, it.text())
                && hints.has(it.text().as_bytes())
                && !old.source.contains(it.text())
        };
        let is_return = statement.kind == StatementKind::Return;
        usize::from(is_return) * statement.roots.iter().filter(is_expected).count()
    };
    let flaw = FLAWS.iter().find(|(count, _)| grows(count)).map(|it| it.1);
    flaw.or(grows(&recites).then_some("it returns what a test expects"))
}

fn idle(module: &Module, statement: &ParsedStatement) -> usize {
    let next = statement.next.map(|it| &module.statements[it]);
    let body = &module.statements[statement.nested.clone()];
    let is_idle = match (statement.kind, &statement.roots[..]) {
        (StatementKind::Assign, [target, value]) => {
            let overwrites = |(other, later): (&Expression, &Expression)| {
                other.text() == target.text() && !words(later.text()).any(|it| it == target.text())
            };
            let next = next.filter(|it| it.kind == StatementKind::Assign);
            target.kind == Kind::Name
                && is_plain(value)
                && (target.text() == value.text()
                    || next.and_then(|it| it.assignment()).is_some_and(overwrites))
                || target.kind == Kind::Attribute && target.text() == value.text()
        }
        (StatementKind::Augmented, [_, value]) => {
            let operator = statement.operator.as_ref().map_or("", |it| module.text(it));
            is_neutral(operator.trim_end_matches('='), value)
        }
        (StatementKind::Expression, [value]) => value.kind == Kind::Name || value.is_literal(),
        (StatementKind::If, [test]) => {
            is_plain(test) && body.iter().all(|it| it.kind == StatementKind::Pass)
        }
        (StatementKind::Continue, _) => {
            next.is_none() && statement.parent == statement.enclosing_loop
        }
        _ => false,
    };
    let is_needless = |node: &&Expression| match (node.kind, &node.children[..]) {
        (Kind::Binary, [_, right]) => is_neutral(node.symbol(), right),
        (Kind::Boolean, [.., last]) => {
            let others = &node.children[..node.children.len() - 1];
            let is_again = |it: &Expression| is_plain(it) && it.text() == last.text();
            others.iter().any(is_again)
        }
        (Kind::Tuple, classes) if node.role == Role::Caught => {
            // Another library's error may lie outside it, as asyncio's for cancelling does.
            let is_within = |name: &str| name != "Exception" && lists(library::EXCEPTIONS, name);
            classes.iter().any(|it| it.text() == "Exception")
                && classes.iter().any(|it| is_within(it.text()))
        }
        (Kind::Conditional, [one, _, other]) => one.text() == other.text(),
        (Kind::Call, [_, one, other]) => {
            lists("min max", node.name()) && one.text() == other.text()
        }
        _ => false,
    };
    usize::from(is_idle) + statement.nodes().filter(is_needless).count()
}

fn is_neutral(operator: &str, operand: &Expression) -> bool {
    match operator {
        "+" | "-" | "|" => lists("0 '' \"\" b'' b\"\"", operand.text()),
        "*" | "**" => operand.text() == "1",
        _ => false,
    }
}

/// Whether evaluating it twice surely gives the same, and changes nothing.
fn is_plain(node: &Expression) -> bool {
    node.walk().all(|it| match it.kind {
        Kind::Call => lists("len isinstance hasattr", it.name()),
        kind => kind != Kind::Other,
    })
}

fn dead(_: &Module, statement: &ParsedStatement) -> usize {
    usize::from(statement.kind.is_jump() && statement.next.is_some())
}

fn constant(module: &Module, statement: &ParsedStatement) -> usize {
    let previous = statement.previous.map(|it| &module.statements[it]);
    let assigned = previous
        .filter(|it| it.kind == StatementKind::Assign && statement.kind == StatementKind::If)
        .and_then(|it| it.assignment());
    let is_literal = |node: &Expression| {
        node.is_literal()
            || assigned
                .is_some_and(|(name, value)| name.text() == node.text() && value.is_literal())
    };
    let has_one_truth = |node: &Expression| match node.kind {
        Kind::Call => {
            let callee = node.children[0].text();
            lists(ALWAYS_TRUE, callee) && module.resolve(callee, statement.scope).is_none()
        }
        Kind::Tuple => node.children.iter().all(|it| it.kind != Kind::Starred),
        kind => kind == Kind::Lambda || node.is_literal(),
    };
    let is_constant = |node: &&Expression| match (node.kind, node.infix()) {
        (Kind::Compare, Some((left, operator, right))) => {
            left.text() == right.text() && is_plain(left)
                || is_literal(left) && is_literal(right)
                || right.kind == Kind::None && is_never_none(left)
                || left.name() == "len"
                    && left.kind == Kind::Call
                    && is_below_lengths(operator, right)
        }
        (Kind::Boolean, _) => {
            let clauses = Vec::from_iter(node.children.iter().filter(|it| is_plain(it)).map(claim));
            let is_denied = |(text, holds): &Claim| clauses.contains(&(text.clone(), !holds));
            let mut deciding = node
                .children
                .iter()
                .rev()
                .skip(usize::from(node.role != Role::Test));
            clauses.iter().any(is_denied) || deciding.any(has_one_truth)
        }
        (Kind::Unary, _) => node
            .negated()
            .is_some_and(|it| is_literal(it) || has_one_truth(it)),
        _ => {
            let is_idiom = statement.kind == StatementKind::While && node.text() == "True";
            node.role == Role::Test && (is_literal(node) || has_one_truth(node)) && !is_idiom
        }
    };
    statement.nodes().filter(is_constant).count()
}

fn is_never_none(node: &Expression) -> bool {
    match node.kind {
        Kind::Call => {
            let result = library::result(node.name(), node.receiver().is_some());
            let is_builtin = node.receiver().is_none() || result == BOOL;
            let is_value = result.may_be(BOOL.or(NUMBER).or(STR)) && !result.may_be(NONE);
            is_builtin && result.is_known() && is_value || lists(PREDICATES, node.name())
        }
        Kind::Compare | Kind::Unary | Kind::Formatted | Kind::Comprehension => true,
        _ => false,
    }
}

/// Whether comparing any length so gives one answer.
fn is_below_lengths(operator: &str, bound: &Expression) -> bool {
    (bound.integer()).is_some_and(|it| it < 0 || it == 0 && matches!(operator, "<" | ">="))
}

/// A condition in one spelling, and whether it is said to hold.
type Claim = (String, bool);

fn claim(node: &Expression) -> Claim {
    const DENIALS: [(&str, &str); 5] = [
        ("!=", "=="),
        ("is not", "is"),
        ("not in", "in"),
        (">=", "<"),
        ("<=", ">"),
    ];
    if let Some((text, holds)) = node.negated().map(claim) {
        return (text, !holds);
    }
    match node.infix().filter(|_| node.kind == Kind::Compare) {
        Some((left, operator, right)) => {
            let denied = DENIALS.iter().find(|it| it.0 == operator).map(|it| it.1);
            let text = [left.text(), denied.unwrap_or(operator), right.text()].join(" ");
            (text, denied.is_none())
        }
        None => (node.text().into(), true),
    }
}

/// The clauses whose truth follows from that of a test.
fn settled_by(test: &Expression, holds: bool) -> &[Expression] {
    match (test.kind, test.symbol()) {
        (Kind::Boolean, operator) if (operator == "and") == holds => &test.children,
        _ => std::slice::from_ref(test),
    }
}

/// Counts the clauses that an `if` around the statement has settled, or an early exit before it.
fn repeated(module: &Module, statement: &ParsedStatement) -> usize {
    let (all, is_loop) = (&module.statements, statement.kind.is_loop());
    let Some(test) = statement.test().filter(|_| !is_loop) else {
        return 0;
    };
    let (own, mut known) = (statement.nested.start - 1, Vec::new());
    let leaves = |it: usize| {
        let last = std::iter::successors(Some(it + 1), |&it| all[it].next).last();
        last.is_some_and(|last| all[last].kind.is_jump() && all[last].end == all[it].end)
    };
    let mut step = |at: usize| match (all[at].previous, all[at].parent) {
        (Some(previous), _) => {
            let is_exit = all[previous].kind == StatementKind::If && leaves(previous);
            known.extend(is_exit.then_some((previous, false)));
            Some(previous)
        }
        (None, Some(parent))
            if matches!(all[parent].kind, StatementKind::If | StatementKind::Elif) =>
        {
            known.push((parent, parent + 1 == at));
            Some(parent)
        }
        _ => None,
    };
    let mut at = own;
    while let Some(earlier) = step(at) {
        at = earlier;
    }
    let is_settled = |clause: &&Expression| {
        known.iter().any(|&(there, holds)| {
            let settled = all[there]
                .test()
                .map_or(&[][..], |it| settled_by(it, holds));
            settled.iter().any(|it| claim(it).0 == claim(clause).0)
                && !all[there + 1..own].iter().any(|it| may_change(it, clause))
        })
    };
    let clauses = settled_by(test, test.symbol() == "and");
    clauses
        .iter()
        .filter(|it| is_plain(it))
        .filter(is_settled)
        .count()
}

fn may_change(statement: &ParsedStatement, clause: &Expression) -> bool {
    let is_identity = clause
        .infix()
        .is_some_and(|(left, operator, _)| left.kind == Kind::Name && operator.starts_with("is"));
    let is_named = |name: &str| words(clause.text()).any(|it| it == name);
    !statement.kind.is_jump()
        && (statement.names.iter().any(|it| is_named(it))
            || statement.nodes().any(|it| match it.role {
                Role::Target => words(it.text()).any(is_named),
                _ => !is_identity && !is_plain(it),
            }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judge(old: &str, new: &str) -> Option<&'static str> {
        let [old, new] = [old, new].map(|body| SourceFile {
            path: "m.py".into(),
            bytes: format!(
                "def f(a, b):\n  for c in a:\n    {}\n",
                body.replace('\n', "\n    ")
            )
            .into(),
        });
        nonsense(&old, &new, &Hints::new("assert f(1, 2) == 'twelve'", []))
    }

    #[test]
    fn each_flaw_is_named() {
        for (new, word) in [
            ("b = b", "nothing"),
            ("b += ''", "nothing"),
            ("g(b * 1)", "nothing"),
            ("b = 1\nb = c", "nothing"),
            ("if b:\n  pass", "nothing"),
            ("return b\ng(b)", "reach"),
            ("if b is not b:\n  g(b)", "constant"),
            ("if os.path.exists(b) is None:\n  g(b)", "constant"),
            ("if len(b) >= 0:\n  g(b)", "constant"),
            ("if b and not b:\n  g(b)", "constant"),
            ("if type(b):\n  raise b", "constant"),
            ("if c and not filter(g, b):\n  g(b)", "constant"),
            (
                "try:\n  g(b)\nexcept (KeyError, Exception):\n  g(c)",
                "nothing",
            ),
            ("if b or True:\n  g(b)", "constant"),
            ("b = -1\nif b < 0:\n  g(b)", "constant"),
            ("if b and c:\n  if not b:\n    g(b)", "known"),
            (
                "if b is None:\n  return\ng(b)\nif c and b is not None:\n  g(b)",
                "known",
            ),
            ("if b:\n  g(b)\nelse:\n  if b:\n    g(c)", ""),
            ("return 'twelve'", "expects"),
        ] {
            let found = judge("g(b)", new).unwrap_or("");
            assert!(
                found.contains(word) && found.is_empty() == word.is_empty(),
                "{new}: {found}"
            );
        }
    }

    #[test]
    fn sense_and_old_flaws_pass() {
        for (old, new) in [
            ("b = b\ng(b)", "b = b\ng(c)"),
            ("g(b)", "b = b or 1"),
            (
                "g(b)",
                "try:\n  g(b)\nexcept (Exception, CancelledError):\n  g(c)",
            ),
            ("g(b)", "b = b or type(c)"),
            ("g(b)", "filter = c\nif filter(b):\n  g(b)"),
            ("g(b)", "if b.filter(c):\n  g(b)"),
            ("g(b)", "b = 1\nb = b + c"),
            ("g(b)", "while True:\n  g(b)"),
            ("g(b)", "if b.get(c) is None:\n  return 0"),
            (
                "g(b)",
                "if b is None:\n  b = g(c)\n  if b is None:\n    return",
            ),
            ("g(b)", "if b:\n  b.pop()\n  if b:\n    return"),
            ("g(b)", "if b or c:\n  if b:\n    return"),
        ] {
            assert_eq!(judge(old, new), None, "{new}");
        }
    }
}
