//! Sees a rewritten expression as a template with a hole, which its siblings fill in other ways.

use std::ops::Range;

use regraft_core::diff::differing;
use ruff_python_ast::comparable::ComparableStmt;
use ruff_python_ast::{Expr, Stmt, UnaryOp};
use ruff_text_size::{Ranged, TextRange};

use super::parse::parse;
use super::roots::{children, roots};
use super::splice::shifted;
use super::terms::{TermId, Terms};

/// A statement that differs from the original in one outermost expression, or by a guard.
#[derive(Debug)]
pub struct RewrittenExpression {
    /// Where the original statement, or its `elif`, begins.
    pub statement: usize,
    /// The original expression. None for a guard.
    pub old: Option<Range<usize>>,
    /// The new expression, or the guard's condition.
    pub new: Range<usize>,
    pub is_condition: bool,
}

impl RewrittenExpression {
    pub(super) fn between(old: &Stmt, old_text: &str, new: &Stmt, new_text: &str) -> Option<Self> {
        if let Stmt::If(guard) = new
            && let ([guarded], []) = (&guard.body[..], &guard.elif_else_clauses[..])
            && ComparableStmt::from(guarded) == ComparableStmt::from(old)
        {
            return Some(Self {
                statement: old.start().to_usize(),
                old: None,
                new: guard.test.range().to_std_range(),
                is_condition: true,
            });
        }
        let mut pairs = roots(old).into_iter().zip(roots(new));
        let (was, now) = pairs.find(|(was, now)| {
            old_text[was.expression.range()] != new_text[now.expression.range()]
        })?;
        let [old_range, new_range] = [was, now].map(|it| it.expression.range());
        let is_alone =
            around(old_text, old.range(), old_range) == around(new_text, new.range(), new_range);
        is_alone.then(|| Self {
            statement: was.statement,
            old: Some(old_range.to_std_range()),
            new: new_range.to_std_range(),
            is_condition: was.is_condition,
        })
    }

    /// The same in a text where the new statement stands `shift` bytes later.
    pub(super) fn shifted(self, shift: isize) -> Self {
        Self {
            new: shifted(self.new, shift),
            ..self
        }
    }
}

/// The text of `whole` before and after `part`, less the brackets that hold only `part`.
fn around(text: &str, whole: TextRange, part: TextRange) -> [&str; 2] {
    let mut before = text[TextRange::new(whole.start(), part.start())].trim_end();
    let mut after = text[TextRange::new(part.end(), whole.end())].trim_start();
    while let Some(outside) = before.strip_suffix('(').zip(after.strip_prefix(')')) {
        (before, after) = (outside.0.trim_end(), outside.1.trim_start());
    }
    [before, after]
}

/// A part of a new expression that the agent may be able to evaluate on the side.
#[derive(Clone, Debug)]
pub struct Hole {
    /// Equal for expressions that are the same outside their holes.
    pub template: blake3::Hash,
    /// Within the expression's text.
    pub range: Range<usize>,
    pub term: TermId,
    /// Only its truth is used.
    pub by_truth: bool,
}

/// An expression as it stands in a statement, and its holes.
#[derive(Debug)]
pub struct Filling {
    /// Without any brackets around it.
    pub text: String,
    /// From the whole expression down to where it differs from the old one.
    pub holes: Vec<Hole>,
}

impl Filling {
    /// None unless `new` is an expression.
    pub fn new(old: &str, new: &str, is_condition: bool, terms: &mut Terms) -> Option<Self> {
        let source = format!("({new})");
        let parsed = parse(source.as_bytes()).ok()?;
        let [Stmt::Expr(statement)] = &parsed.suite()[..] else {
            return None;
        };
        // A tuple takes the added brackets for its own.
        let inside = TextRange::at(1.into(), u32::try_from(new.len()).ok()?.into());
        let whole = statement.value.range().intersect(inside)?;
        let (_, changed) = differing(old.as_bytes(), new.as_bytes());
        let (mut node, mut by_truth, mut holes) = (&*statement.value, is_condition, Vec::new());
        loop {
            let range = node.range().intersect(whole)?;
            if let Some(term) = terms.add(node, &source).filter(|_| stands_alone(node)) {
                let [before, after] = around(&source, whole, range);
                holes.push(Hole {
                    template: blake3::hash([before, "\0", after].concat().as_bytes()),
                    range: (range - whole.start()).to_std_range(),
                    term,
                    by_truth,
                });
            }
            let touched = children(node).into_iter().filter(|child| {
                let Range { start, end } = (child.range() - inside.start()).to_std_range();
                start <= changed.end && changed.start <= end
            });
            let Some(child) = touched.max_by_key(|it| !old.contains(&source[it.range()])) else {
                let text = source[whole].to_owned();
                return Some(Self { text, holes });
            };
            (node, by_truth) = (child, gives_only_its_truth(child, node, by_truth));
        }
    }
}

/// A slice cannot be put in brackets.
fn stands_alone(expression: &Expr) -> bool {
    match expression {
        Expr::Tuple(tuple) => !tuple.iter().any(Expr::is_slice_expr),
        _ => !expression.is_slice_expr(),
    }
}

fn gives_only_its_truth(child: &Expr, parent: &Expr, parent_does: bool) -> bool {
    let clauses = match parent {
        Expr::UnaryOp(it) => return it.op == UnaryOp::Not,
        Expr::BoolOp(_) => return parent_does,
        Expr::If(it) => return parent_does || std::ptr::eq(&*it.test, child),
        Expr::Generator(it) => &it.generators,
        Expr::ListComp(it) => &it.generators,
        Expr::SetComp(it) => &it.generators,
        Expr::DictComp(it) => &it.generators,
        _ => return false,
    };
    (clauses.iter().flat_map(|it| &it.ifs)).any(|test| std::ptr::eq(test, child))
}
