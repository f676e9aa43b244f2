//! Names the kind of change that a fix makes.

use regraft_core::diff::Hunk;
use regraft_core::source::StatementKind::{self, Elif, Function, If, Import, OtherCompound};
use regraft_core::syntax::{Expression, Kind, ParsedStatement, Role};

use crate::difference::Difference;

pub(crate) fn kind(
    Difference {
        old, new, hunks, ..
    }: &Difference,
) -> &'static str {
    let sides = |it: &Hunk| {
        (
            &old.statements[it.old.clone()],
            &new.statements[it.new.clone()],
        )
    };
    let mut added = hunks.iter().flat_map(|it| sides(it).1);
    match &hunks[..] {
        _ if added.any(|it| it.kind == Import) => "An import, alone or with its use",
        [only] => match sides(only) {
            ([old], [new]) if old.kind == new.kind => of_statement(old, new),
            (old, new) => of_statements(old, new),
        },
        _ => "Several places",
    }
}

fn of_statements(old: &[ParsedStatement], new: &[ParsedStatement]) -> &'static str {
    let count = |all: &[ParsedStatement], kind: StatementKind| {
        all.iter().filter(|it| it.kind == kind).count()
    };
    let adds = |kind| count(new, kind) > count(old, kind);
    match (old, new) {
        (_, []) => "Statements deleted",
        _ if adds(Function) => "A new function",
        _ if adds(OtherCompound) => "A new `try` or `with`",
        _ if adds(Elif) => "A new `elif`",
        ([], [.., last]) if adds(If) && last.kind.is_jump() => "A new `if` that leaves",
        ([], _) if adds(If) => "Another new `if`",
        _ if adds(If) => "An `if` around old code",
        ([], [_]) => "One new statement",
        ([], _) => "Several new statements",
        _ => "Statements rewritten or moved",
    }
}

fn of_statement(old: &ParsedStatement, new: &ParsedStatement) -> &'static str {
    let (mut before, mut after) = (&old.roots[..], &new.roots[..]);
    let mut kind = "Another change to a statement";
    if old.kind == Function {
        return "A function's head";
    }
    // Down to the smallest expression that holds all of the change.
    while let Some((one, other)) = only_difference(before, after) {
        let grows = other.kind == one.kind && other.children.len() > one.children.len();
        kind = match one.kind {
            Kind::String | Kind::Bytes | Kind::Formatted if other.kind == one.kind => "A string",
            Kind::List | Kind::Tuple | Kind::Set | Kind::Dict if grows => "A new entry",
            Kind::Call if grows => "A new argument",
            _ if one.role == Role::Test || kind == "A condition" => "A condition",
            Kind::Name | Kind::Attribute if other.kind == one.kind => "A name",
            _ => "Another expression",
        };
        if one.kind != other.kind {
            break;
        }
        (before, after) = (&one.children, &other.children);
    }
    kind
}

fn only_difference<'a>(
    old: &'a [Expression],
    new: &'a [Expression],
) -> Option<(&'a Expression, &'a Expression)> {
    let squeezed = |it: &Expression| String::from_iter(it.text().split_whitespace());
    let mut differing = old
        .iter()
        .zip(new)
        .filter(|it| squeezed(it.0) != squeezed(it.1));
    let first = differing.next();
    first.filter(|_| old.len() == new.len() && differing.next().is_none())
}
