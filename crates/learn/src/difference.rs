//! What a fix does to a file's statements.

use std::ops::Range;

use regraft_core::diff::{Hunk, hunks};
use regraft_core::source::{SourceFile, StatementKind};
use regraft_core::syntax::{Expression, Kind, Module, ParsedStatement, Role};

use crate::corpus::Fix;

pub(crate) struct Difference {
    pub old: Module,
    pub new: Module,
    /// Of statements, by their numbers. There is at least one.
    pub hunks: Vec<Hunk>,
}

impl Difference {
    /// None if either file does not parse, or only docstrings, annotations, layout and
    /// the messages of exceptions differ.
    pub(crate) fn of(fix: &Fix) -> Option<Self> {
        let (old, new) = (read(&fix.file(&fix.old))?, read(&fix.file(&fix.new))?);
        let mut hunks = hunks(&essences(&old), &essences(&new));
        let is_text = |module: &Module, numbers: &Range<usize>| {
            module.statements[numbers.clone()].iter().all(is_idle)
        };
        hunks.retain(|it| !is_text(&old, &it.old) || !is_text(&new, &it.new));
        (!hunks.is_empty()).then_some(Self { old, new, hunks })
    }

    /// Whether a file is the fixed one, in all that counts.
    pub(crate) fn is_made_by(&self, file: &SourceFile) -> bool {
        read(file).is_some_and(|module| code(&module) == code(&self.new))
    }

    /// The old statements at which an edit could make the fix: the changed ones, or else those on
    /// either side of what is new.
    pub(crate) fn places(&self) -> Vec<usize> {
        let statements = &self.old.statements;
        let mut places = Vec::new();
        for Hunk { old, new } in &self.hunks {
            places.extend(old.clone());
            if old.is_empty() {
                let depth = depth(&self.new, &self.new.statements[new.start]);
                let is_level = |&it: &usize| self::depth(&self.old, &statements[it]) == depth;
                let next = Some(old.start).filter(|&it| it < statements.len());
                let mut around =
                    std::iter::successors(old.start.checked_sub(1), |&it| statements[it].parent);
                let previous = around.find(is_level);
                places.extend(
                    next.filter(is_level)
                        .or(previous)
                        .or(old.start.checked_sub(1)),
                );
            }
        }
        places.dedup();
        places
    }
}

fn read(file: &SourceFile) -> Option<Module> {
    (file.language().expressions()?).read(&file.bytes, &file.structure()?)
}

fn depth(module: &Module, statement: &ParsedStatement) -> usize {
    std::iter::successors(statement.parent, |&it| module.statements[it].parent).count()
}

/// A statement's depth, whether it begins an `else` or another later clause, and its own text.
type Essence = (usize, bool, String);

/// For each statement, what it is without its layout and the statements in it.
fn essences(module: &Module) -> Vec<Essence> {
    let essence = |(number, statement): (usize, &ParsedStatement)| {
        let begins_clause = statement.previous.is_none()
            && statement.parent.is_some_and(|parent| parent + 1 < number);
        (
            depth(module, statement),
            begins_clause,
            own_text(module, statement),
        )
    };
    module.statements.iter().enumerate().map(essence).collect()
}

/// The essences of the statements that do something.
fn code(module: &Module) -> Vec<Essence> {
    let all = essences(module).into_iter().zip(&module.statements);
    all.filter(|it| !is_idle(it.1)).map(|it| it.0).collect()
}

fn is_idle(statement: &ParsedStatement) -> bool {
    use StatementKind::{OtherInert, Pass, Text};
    matches!(statement.kind, Text | OtherInert | Pass)
}

/// Its kind, names and expressions, in one spelling. An exception's message does not count.
fn own_text(module: &Module, statement: &ParsedStatement) -> String {
    let mut text = format!("{:?} {}", statement.kind, statement.name);
    if let (StatementKind::Raise, [error]) = (statement.kind, &statement.roots[..]) {
        return text + error.name();
    }
    let defined = (module.scopes.iter()).filter(|it| it.statements == statement.nested);
    for scope in defined.take(usize::from(statement.kind.is_definition())) {
        let parameters = scope.parameters.iter().map(|it| &it.name);
        text.extend(
            parameters
                .chain(&scope.variadics)
                .chain(&scope.bases)
                .flat_map(|it| [it, ","]),
        );
    }
    if statement.kind.is_inert() && !is_idle(statement) {
        text.extend(module.text(&statement.span).split_whitespace());
    }
    text.extend(statement.operator.iter().map(|it| module.text(it)));
    statement
        .roots
        .iter()
        .for_each(|root| text += &spelling(root));
    text
}

/// The order does not count among keyword arguments, or the elements of what is only searched.
fn spelling(node: &Expression) -> String {
    let mut text = String::from(<&str>::from(node.kind));
    text.extend(node.symbols.iter().map(|it| node.slice(it)));
    if node.children.is_empty() || node.kind == Kind::Formatted {
        text += &node.text().replace('"', "'").replace("u'", "'");
    }
    let mut parts = Vec::from_iter(node.children.iter().map(spelling));
    match node.kind {
        Kind::Call => {
            let named = node
                .children
                .iter()
                .rev()
                .take_while(|it| it.kind == Kind::Keyword);
            parts[node.children.len() - named.count()..].sort();
        }
        Kind::Dict => {
            parts = parts.chunks(2).map(<[_]>::concat).collect();
            parts.sort();
        }
        Kind::List | Kind::Tuple if matches!(node.role, Role::Caught | Role::Operand) => {
            parts.sort()
        }
        Kind::Set => parts.sort(),
        _ => {}
    }
    format!("{text}({})", parts.concat())
}
