//! What the families know of a statement, and where they put their candidates.

use std::ops::Range;

use regraft_core::source::Structure;

use crate::bytecode::{Arguments, Refusal, compile};
use crate::candidate::{Candidate, Change, Hosted};
use crate::expression::{ASSIGNMENT, Kind, Node};
use crate::ingredients::Ingredients;
use crate::model::{Model, Want};
use crate::sites::{Shape, Sites, Slot};

/// A family's name, its cost and a candidate's likelihood.
pub(crate) type Merit = (&'static str, u32, f32);

#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub source: &'a str,
    pub structure: &'a Structure,
    pub model: &'a Model,
    pub number: usize,
    pub sites: &'a Sites,
    /// For each root, and then for a guard.
    pub ingredients: &'a [Ingredients],
    /// The lines that the failing tests expect.
    pub expected: &'a [String],
}

pub(super) struct Drafts<'a> {
    pub context: Context<'a>,
    pub all: Vec<Candidate>,
}

impl Drafts<'_> {
    /// Puts `new`, if its operands' types allow it, in the place of a slot's expression.
    pub(super) fn replace(&mut self, slot: &Slot, new: impl Into<Option<Node>>, merit: Merit) {
        let Some(new) = new
            .into()
            .filter(|it| it.text != slot.node.text && !is_idle(slot, it))
        else {
            return;
        };
        let hosted = match slot
            .site
            .map(|site| (site, &self.context.sites.sites[site].shape))
        {
            Some((
                site,
                Shape::Value {
                    node,
                    want,
                    operands,
                },
            )) => {
                match compile(
                    node,
                    Some([&slot.node, &new]),
                    *want,
                    self.arguments(slot.root, operands),
                ) {
                    Ok(program) => Some(Hosted { site, program }),
                    Err(Refusal::Mistyped) => return,
                    Err(Refusal::NeedsBuild) => None,
                }
            }
            _ => None,
        };
        self.put(slot, &new, hosted, merit);
    }

    /// As [`Self::replace`], where the caller has found how it is hosted.
    pub(super) fn put(&mut self, slot: &Slot, new: &Node, hosted: Option<Hosted>, merit: Merit) {
        // Compilers warn of the one within the other.
        let is_mixed = new.kind == Kind::Binary("&&")
            && slot
                .parent
                .as_ref()
                .is_some_and(|it| it.kind == Kind::Binary("||"))
            && slot.least > ASSIGNMENT;
        let least = match slot.node.kind {
            own if is_mixed && own != new.kind => u8::MAX,
            Kind::Binary(_) => slot.least.min(slot.node.precedence),
            _ => slot.least,
        };
        let text = new.within(least);
        self.add(slot.node.span.clone(), &text, Some(slot), hosted, merit);
    }

    /// The program of a site that has no opaque operand.
    pub(super) fn host(&self, site: Option<usize>, node: &Node, want: Want) -> Option<Hosted> {
        let root = self.context.sites.sites[site?].root;
        let program = compile(node, None, want, self.arguments(root, &[])).ok()?;
        Some(Hosted {
            site: site?,
            program,
        })
    }

    /// Changes any text of the statement, which must then be built.
    pub(super) fn restate(&mut self, span: Range<usize>, text: &str, merit: Merit) {
        self.add(span, text, None, None, merit);
    }

    pub(super) fn add(
        &mut self,
        span: Range<usize>,
        text: &str,
        slot: Option<&Slot>,
        hosted: Option<Hosted>,
        (family, cost, likelihood): Merit,
    ) {
        let source = self.context.source;
        // Most of the larger changes are worth trying only where they cost no build.
        if likelihood <= 0.0
            || hosted.is_none() && slot.is_some() && likelihood < 0.2 * (cost * cost) as f32
        {
            return;
        }
        let change = match family {
            "guard" => Change::Guard,
            "tighten" => Change::Tighten,
            "loosen" => Change::Loosen,
            _ if slot.is_some() => Change::Expression,
            _ => Change::Statement,
        };
        let is_apart = change == Change::Guard || !would_join(&source[..span.start], text);
        self.all.push(Candidate {
            family,
            change,
            cost,
            likelihood: likelihood.min(1.0),
            text: [if is_apart { "" } else { " " }, text]
                .concat()
                .into_bytes()
                .into(),
            root: slot.map(|it| it.root),
            is_condition: slot.is_some_and(|it| it.want == Want::Truth),
            span,
            hosted,
        });
    }

    fn arguments<'b>(&'b self, root: usize, operands: &'b [Node]) -> Arguments<'b> {
        let variables = &self.context.ingredients[root].variables;
        Arguments {
            operands,
            variables,
        }
    }
}

/// Whether the last token of one text and the first of another would become one.
fn would_join(one: &str, other: &str) -> bool {
    let is_word = |it: char| it.is_alphanumeric() || it == '_';
    one.ends_with(is_word) && other.starts_with(is_word)
        || one.ends_with(['+', '-', '&', '/']) && other.starts_with(['+', '-', '&', '*'])
}

/// Such as `x = x`, `x < x`, `a + -1`, `a * 0` and a constant condition, which nobody would write.
fn is_idle(slot: &Slot, new: &Node) -> bool {
    let siblings = slot.parent.iter().flat_map(|it| &it.children);
    let other = siblings
        .map(|it| it.bare())
        .find(|it| it.span != slot.node.span);
    let is_twin = other.is_some_and(|it| it.text == new.text);
    let is_right = other.is_some_and(|it| it.span.start < slot.node.span.start);
    let is_constant = new.is_constant() && !slot.node.is_constant();
    match slot.parent.as_ref().map(|it| it.kind) {
        _ if slot.want == Want::Truth && is_constant => true,
        Some(Kind::Binary("+" | "-") | Kind::Assignment("+" | "-"))
            if is_right && new.text.starts_with('-') =>
        {
            true
        }
        Some(Kind::Binary("+" | "*" | "/" | "%" | "-")) if is_right && new.value() == Some(0) => {
            true
        }
        Some(Kind::Binary("*" | "/" | "%")) if is_right && new.value() == Some(1) => true,
        Some(Kind::Binary("+" | "*")) => false,
        Some(Kind::Binary(_)) => is_twin || is_constant && other.is_some_and(|it| it.is_constant()),
        Some(Kind::Assignment("")) => is_twin,
        _ => false,
    }
}
