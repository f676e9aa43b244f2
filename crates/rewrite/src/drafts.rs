//! Collects what the families propose, and fits each text to its place.

use std::ops::Range;

use regraft_core::patch::Side;
use regraft_core::syntax::{Expression, Kind, Precedence};
use regraft_core::text::{is_in_word, words};

use crate::candidate::Usage;
use crate::code::{Code, Spelling};
use crate::context::{Site, Slot};

/// Anything less likely is nonsense, such as a string where a number was.
const MIN_LIKELIHOOD: f32 = 0.006;

/// Where a draft's text goes. Spans are offsets into the module's source.
#[derive(Clone)]
pub(super) enum Target {
    Expression {
        span: Range<usize>,
        usage: Usage,
        root: usize,
    },
    /// A part of the statement that is no expression, or all of it.
    Syntax(Range<usize>),
    /// All of a simple statement, which becomes a compound one.
    Block,
    Guard,
    Beside(Side),
}

pub(super) struct Draft {
    pub(super) target: Target,
    pub(super) text: String,
    pub(super) cost: u32,
    pub(super) likelihood: f32,
}

impl Draft {
    pub(super) fn merit(&self) -> f64 {
        merit(self.cost, self.likelihood)
    }
}

/// What a candidate's weight is in proportion to.
pub(super) fn merit(cost: u32, likelihood: f32) -> f64 {
    f64::from(likelihood) / f64::from(cost * cost)
}

pub(super) struct Drafts<'a> {
    site: &'a Site<'a>,
    /// Names that exist only within the statement's comprehensions and lambdas.
    inner_names: Vec<&'a str>,
    all: Vec<Draft>,
}

impl<'a> Drafts<'a> {
    pub(super) fn new(site: &'a Site<'a>) -> Self {
        let inner_names = site.inner_names();
        Self {
            site,
            inner_names: inner_names.filter(|name| !site.has_name(name)).collect(),
            all: Vec::new(),
        }
    }

    /// Takes out what has been drafted so far.
    pub(super) fn drain(&mut self) -> impl Iterator<Item = Draft> {
        self.all.drain(..)
    }

    /// Puts `code` in the place of the slot's expression.
    pub(super) fn replace(&mut self, slot: &Slot, code: Code, cost: u32, likelihood: f32) {
        let (node, likelihood) = (slot.node, likelihood * slot.suspicion);
        if likelihood < MIN_LIKELIHOOD || self.strays(&code.text, node.text(), &slot.inner_names) {
            return;
        }
        let (span, text, usage) = match without_second_sign(slot, &code) {
            Some((sum, text)) => (sum.span.clone(), text, Usage::Value),
            None => {
                let (span, text) = fit(node, code);
                (span, text, slot.usage)
            }
        };
        if let Some(text) = requoted(text, node.text(), &slot.quotes) {
            let text = self.spaced(&span, text);
            let target = Target::Expression {
                span,
                usage,
                root: slot.root,
            };
            self.push(target, text, cost, likelihood);
        }
    }

    /// Puts `text` in the place of a keyword, an assignment's operator or the whole statement.
    pub(super) fn restate(&mut self, span: Range<usize>, text: String, cost: u32, likelihood: f32) {
        let text = self.spaced(&span, text);
        self.push(Target::Syntax(span), text, cost, likelihood);
    }

    /// Puts a simple statement under `head`, and a clause with one statement after it.
    pub(super) fn enclose(
        &mut self,
        head: &str,
        [clause, body]: [&str; 2],
        cost: u32,
        likelihood: f32,
    ) {
        let (site, own) = (self.site, self.site.module.text(&self.site.statement.span));
        let rest = site.module.source[site.statement.span.end..].lines().next();
        // Indenting would change a string that spans lines, and a comment would part from its code.
        let is_movable = !own.contains("\"\"\"")
            && !own.contains("'''")
            && !own.contains("\\\n")
            && !own.contains("\\\r")
            && rest.is_none_or(|it| it.trim().is_empty());
        let Some(indentation) = site.indentation(site.statement).filter(|_| is_movable) else {
            return;
        };
        let outer = site
            .statement
            .parent
            .and_then(|it| site.indentation(&site.module.statements[it]));
        let step = outer
            .and_then(|it| indentation.strip_prefix(it))
            .unwrap_or("    ");
        let (line, own) = (
            [site.newline(), indentation].concat(),
            own.replace('\n', &format!("\n{step}")),
        );
        let text = format!("{head}{line}{step}{own}{line}{clause}{line}{step}{body}");
        self.push_new(Target::Block, text, cost, likelihood);
    }

    pub(super) fn guard(&mut self, condition: &Code, cost: u32, likelihood: f32) {
        if self.site.side == Side::Before {
            self.push_new(
                Target::Guard,
                condition.item().into_owned(),
                cost,
                likelihood,
            );
        }
    }

    /// Adds a statement on the site's side of its own.
    pub(super) fn add(&mut self, statement: String, cost: u32, likelihood: f32) {
        self.push_new(Target::Beside(self.site.side), statement, cost, likelihood);
    }

    /// Adds a statement that runs only if `condition` holds.
    pub(super) fn add_if(&mut self, condition: &Code, statement: &str, cost: u32, likelihood: f32) {
        self.add(
            format!("if {}:\n\t{statement}", condition.item()),
            cost,
            likelihood,
        );
    }

    fn push_new(&mut self, target: Target, text: String, cost: u32, likelihood: f32) {
        let old = match target {
            Target::Block => self.site.module.text(&self.site.statement.span),
            _ => "",
        };
        if self.site.takes_statements() && !self.strays(&text, old, &[]) {
            self.push(target, text, cost, likelihood);
        }
    }

    fn push(&mut self, target: Target, text: String, cost: u32, likelihood: f32) {
        if likelihood >= MIN_LIKELIHOOD {
            let likelihood = likelihood.min(1.0);
            self.all.push(Draft {
                target,
                text,
                cost,
                likelihood,
            });
        }
    }

    /// Whether `new` takes a comprehension's variable to where it is not `bound`.
    fn strays(&self, new: &str, old: &str, bound: &[&str]) -> bool {
        let has = |code, name| words(code).any(|word| word == name);
        let keeps_binder = has(new, "for") || has(new, "lambda");
        let is_bound = |name| bound.contains(&name) || (keeps_binder && has(old, name));
        (self.inner_names.iter()).any(|&name| has(new, name) && !is_bound(name))
    }

    /// Keeps `text` apart from a keyword that touched the old text, as in `return(x)`.
    fn spaced(&self, span: &Range<usize>, mut text: String) -> String {
        let source = &self.site.module.source;
        if source[..span.start].ends_with(is_in_word) && !text.starts_with(['(', '[', ' ']) {
            text.insert(0, ' ');
        }
        if source[span.end..].starts_with(is_in_word) && text.ends_with(is_in_word) {
            text.push(' ');
        }
        text
    }
}

/// The sum around the slot as `a - b`, where `code` would make it `a + -b`, or the reverse.
fn without_second_sign<'a>(slot: &Slot<'a>, code: &Code) -> Option<(&'a Expression, String)> {
    let sum = slot
        .parent
        .filter(|it| it.kind == Kind::Binary && it.children[1].span == slot.node.span)?;
    let unsigned = code
        .text
        .strip_prefix('-')
        .filter(|_| code.precedence == Precedence::Sign)?;
    let sign = [("+", "-"), ("-", "+")]
        .into_iter()
        .find(|it| it.0 == sum.symbol())?
        .1;
    let changes = [
        (sum.symbols[0].clone(), sign),
        (slot.node.outer.clone(), unsigned),
    ];
    Some((sum, sum.edited(changes).text))
}

/// Adds the parentheses that `code` needs, and drops those that only the old expression needed.
fn fit(old: &Expression, code: Code) -> (Range<usize>, String) {
    let has_parentheses = old.outer != old.span;
    let is_as_tight = code.precedence >= old.floor;
    if !has_parentheses {
        // A bare tuple stays bare, but a new one is clearer in parentheses.
        let text = match code.precedence == old.precedence {
            true => code.text,
            false => code.within(old.floor.max(Precedence::Lambda)).into_owned(),
        };
        (old.span.clone(), text)
    } else if is_as_tight
        && old.precedence < old.floor
        && !old.slice(&old.outer).contains(['\n', '\r'])
    {
        (old.outer.clone(), code.text)
    } else {
        (old.span.clone(), code.text)
    }
}

/// Before Python 3.12, a field of an f-string cannot hold that string's quote or a backslash.
fn requoted(text: String, old: &str, forbidden: &str) -> Option<String> {
    let is_new = |character: char| text.contains(character) && !old.contains(character);
    if forbidden.is_empty() {
        return Some(text);
    }
    if is_new('\\') || is_new('#') || text.starts_with('{') {
        return None;
    }
    match forbidden.chars().find(|&quote| is_new(quote)) {
        None => Some(text),
        Some(quote) => {
            let other = if quote == '"' { "'" } else { "\"" };
            let is_free =
                !forbidden.contains(other) && (!text.contains(other) || old.contains(other));
            is_free.then(|| text.replace(quote, other))
        }
    }
}
