//! Expressions in the form in which the agent's `terms.py` evaluates them on the side.
//!
//! Equal parts are kept once, so a thousand siblings cost little more than their differences.

use std::collections::{BTreeMap, HashMap};

use ruff_python_ast::{
    BoolOp, CmpOp, Expr, ExprCall, ExprCompare, ExprContext, ExprFString, FStringPart,
    InterpolatedStringElement, UnaryOp,
};
use ruff_text_size::Ranged;
use serde::{Deserialize, Serialize};

/// A position in [`Terms`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TermId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
enum TermForm {
    And,
    Attribute,
    Binary,
    Call,
    Compare,
    Constant,
    Display,
    Format,
    Identity,
    If,
    Name,
    Not,
    Or,
    Subscript,
    Unary,
}

/// A form, its name, symbol or text, and its operands in the order of evaluation.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Term(TermForm, Box<str>, Box<[TermId]>);

#[derive(Debug, Default)]
pub struct Terms {
    terms: Vec<Term>,
    ids: HashMap<Term, TermId>,
}

impl Term {
    /// The variable that it reads, if that is all that it does.
    pub fn name(&self) -> Option<&str> {
        (self.0 == TermForm::Name).then_some(&self.1)
    }
}

impl Terms {
    /// The given terms and all their parts.
    pub fn closure(&self, of: impl IntoIterator<Item = TermId>) -> Vec<(TermId, Term)> {
        let (mut found, mut unseen) = (BTreeMap::new(), Vec::from_iter(of));
        while let Some(id) = unseen.pop() {
            found.entry(id).or_insert_with(|| {
                let term = self.terms[id.0 as usize].clone();
                unseen.extend(&term.2);
                term
            });
        }
        found.into_iter().collect()
    }

    /// None for what binds a name, opens a scope, iterates or suspends. `source` is the text that
    /// the expression was parsed from.
    pub(super) fn add(&mut self, expression: &Expr, source: &str) -> Option<TermId> {
        let (form, label, operands): (_, &str, Vec<&Expr>) = match expression {
            it if is_target(it) => return None,
            Expr::Name(it) => (TermForm::Name, &it.id, vec![]),
            Expr::Attribute(it) => (TermForm::Attribute, unmangled(&it.attr)?, vec![&it.value]),
            Expr::Subscript(it) => (TermForm::Subscript, "", vec![&it.value, &it.slice]),
            Expr::BinOp(it) => (TermForm::Binary, it.op.as_str(), vec![&it.left, &it.right]),
            Expr::UnaryOp(it) if it.op == UnaryOp::Not => (TermForm::Not, "", vec![&it.operand]),
            Expr::UnaryOp(it) => (TermForm::Unary, it.op.as_str(), vec![&it.operand]),
            Expr::If(it) => (TermForm::If, "", vec![&it.test, &it.body, &it.orelse]),
            Expr::Tuple(it) => (TermForm::Display, "tuple", it.iter().collect()),
            Expr::List(it) => (TermForm::Display, "list", it.iter().collect()),
            Expr::Set(it) => (TermForm::Display, "set", it.iter().collect()),
            Expr::Dict(it) => {
                let pairs = it.iter().map(|it| Some([it.key.as_ref()?, &it.value]));
                let pairs: Option<Vec<_>> = pairs.collect();
                (TermForm::Display, "dict", pairs?.concat())
            }
            Expr::Slice(it) => {
                let bounds = [&it.lower, &it.upper, &it.step].map(|bound| match bound {
                    Some(bound) => self.add(bound, source),
                    None => Some(self.constant("None")),
                });
                let bounds = bounds.into_iter().collect::<Option<_>>()?;
                return Some(self.intern(TermForm::Display, "slice", bounds));
            }
            Expr::BoolOp(it) => {
                let form = match it.op {
                    BoolOp::And => TermForm::And,
                    BoolOp::Or => TermForm::Or,
                };
                let operands = self.add_all(&it.values, source)?;
                return self.chain(form, operands);
            }
            Expr::Compare(it) => return self.comparison(it, source),
            Expr::Call(it) => return self.call(it, source),
            Expr::FString(it) => return self.format(it, source),
            it if it.is_literal_expr() => (TermForm::Constant, &source[it.range()], vec![]),
            _ => return None,
        };
        let operands = self.add_all(operands, source)?;
        Some(self.intern(form, label, operands))
    }

    fn constant(&mut self, text: &str) -> TermId {
        self.intern(TermForm::Constant, text, vec![])
    }

    fn add_all<'a>(
        &mut self,
        expressions: impl IntoIterator<Item = &'a Expr>,
        source: &str,
    ) -> Option<Vec<TermId>> {
        (expressions.into_iter().map(|it| self.add(it, source))).collect()
    }

    fn intern(&mut self, form: TermForm, label: &str, operands: Vec<TermId>) -> TermId {
        let term = Term(form, label.into(), operands.into());
        *self.ids.entry(term).or_insert_with_key(|term| {
            self.terms.push(term.clone());
            TermId(self.terms.len() as u32 - 1)
        })
    }

    fn chain(&mut self, form: TermForm, operands: Vec<TermId>) -> Option<TermId> {
        (operands.into_iter().rev()).reduce(|rest, first| self.intern(form, "", vec![first, rest]))
    }

    /// `a < b < c` is `a < b and b < c`, as `b` has no effect.
    fn comparison(&mut self, compare: &ExprCompare, source: &str) -> Option<TermId> {
        let operands = [&*compare.left].into_iter().chain(&compare.comparators);
        let operands = self.add_all(operands, source)?;
        let links = (compare.ops.iter().zip(operands.windows(2))).map(|(op, pair)| {
            let form = match op {
                CmpOp::Is | CmpOp::IsNot => TermForm::Identity,
                _ => TermForm::Compare,
            };
            self.intern(form, op.as_str(), pair.to_vec())
        });
        let links = links.collect();
        self.chain(TermForm::And, links)
    }

    /// The label names the keywords, which are the last operands.
    fn call(&mut self, call: &ExprCall, source: &str) -> Option<TermId> {
        let keywords = call.arguments.keywords.iter();
        let names = keywords.clone().map(|it| unmangled(it.arg.as_ref()?));
        let names: Vec<_> = names.collect::<Option<_>>()?;
        let positional = [&*call.func].into_iter().chain(&call.arguments.args);
        let operands = self.add_all(positional.chain(keywords.map(|it| &it.value)), source)?;
        Some(self.intern(TermForm::Call, &names.join(" "), operands))
    }

    /// An f-string is the sum of its pieces, each a template for `str.format` with one field at most.
    fn format(&mut self, string: &ExprFString, source: &str) -> Option<TermId> {
        let mut pieces = Vec::new();
        for part in &string.value {
            let FStringPart::FString(part) = part else {
                return None;
            };
            for element in &part.elements {
                let (template, operands) = match element {
                    // The parser does not keep the value of every escape or line ending.
                    _ if source[element.range()].contains(['\\', '\r']) => return None,
                    InterpolatedStringElement::Literal(it) => {
                        (it.value.replace('{', "{{").replace('}', "}}"), vec![])
                    }
                    InterpolatedStringElement::Interpolation(it) if it.debug_text.is_none() => {
                        let conversion = it.conversion.to_char().map(|it| format!("!{it}"));
                        let spec = it.format_spec.as_ref().map_or("", |it| &source[it.range]);
                        let field = format!("{{{}:{spec}}}", conversion.unwrap_or_default());
                        (field, vec![self.add(&it.expression, source)?])
                    }
                    InterpolatedStringElement::Interpolation(_) => return None,
                };
                pieces.push(self.intern(TermForm::Format, &template, operands));
            }
        }
        (pieces.into_iter())
            .reduce(|sum, piece| self.intern(TermForm::Binary, "+", vec![sum, piece]))
    }
}

fn is_target(expression: &Expr) -> bool {
    let context = match expression {
        Expr::Name(it) => it.ctx,
        Expr::Attribute(it) => it.ctx,
        Expr::Subscript(it) => it.ctx,
        Expr::Tuple(it) => it.ctx,
        Expr::List(it) => it.ctx,
        _ => ExprContext::Load,
    };
    context != ExprContext::Load
}

/// In a class, the interpreter renames a private name. It also normalises one outside ASCII.
fn unmangled(name: &str) -> Option<&str> {
    let is_private = name.starts_with("__") && !name.ends_with("__");
    (name.is_ascii() && !is_private).then_some(name)
}
