//! The kinds of change, one to a module.
//!
//! A family proposes every change of its kind that makes sense, with a cost and a likelihood. It
//! need not care for parentheses, duplicates, or the rare proposal that does not parse.

mod argument;
mod assignment;
mod attribute;
mod borrowed;
mod callee;
mod conditional;
mod conditions;
mod constant;
mod converters;
mod copy;
mod early_exit;
mod element;
mod form;
mod grouping;
mod method_call;
mod negation;
mod normalisation;
mod off_by_one;
mod operand;
mod operator;
mod presence;
mod simplify;
mod slice;
mod strings;
mod swap;
mod variable;
mod wrap;

use super::Family;
use super::context::{Site, Slot};
use super::proposals::{Proposal, Proposals};
use regraft_core::patch::Side;

type OfSlot = fn(&Site, &Slot, &mut Proposals);
type OfSite = fn(&Site, &mut Proposals);

/// These change one part of the statement.
const OF_PARTS: [(Family, OfSlot); 25] = [
    (Family::Operator, operator::propose),
    (Family::Variable, variable::propose),
    (Family::Constant, constant::propose),
    (Family::Constant, strings::propose),
    (Family::OffByOne, off_by_one::propose),
    (Family::Negation, negation::propose),
    (Family::Swap, swap::propose),
    (Family::Swap, swap::propose_order_of_calls),
    (Family::Grouping, grouping::propose),
    (Family::Simplify, simplify::propose),
    (Family::Wrap, wrap::wrap),
    (Family::Unwrap, wrap::unwrap),
    (Family::Callee, callee::propose),
    (Family::Attribute, attribute::propose),
    (Family::Argument, argument::propose),
    (Family::Operand, operand::propose),
    (Family::Element, element::propose),
    (Family::Slice, slice::propose),
    (Family::Copy, copy::propose),
    (Family::Presence, presence::propose),
    (Family::Tighten, conditions::tighten),
    (Family::Loosen, conditions::loosen),
    (Family::Comparison, conditions::replace),
    (Family::Conditional, conditional::propose),
    (Family::Form, form::propose_in_expression),
];

/// These change the statement as a whole.
const OF_STATEMENTS: [(Family, OfSite); 6] = [
    (Family::Operator, operator::propose_assignments),
    (Family::Variable, variable::propose_throughout),
    (Family::Swap, swap::propose_throughout),
    (Family::Form, form::propose),
    (Family::Guard, conditions::guard),
    (Family::Borrowed, borrowed::replace),
];

/// These add a statement on the site's side.
const OF_ADDITIONS: [(Family, OfSite); 5] = [
    (Family::Assignment, assignment::propose),
    (Family::Assignment, normalisation::propose),
    (Family::MethodCall, method_call::propose),
    (Family::EarlyExit, early_exit::propose),
    (Family::Borrowed, borrowed::add),
];

pub(super) fn propose(site: &Site) -> Vec<Proposal> {
    let mut out = Proposals::new(site);
    if site.side == Side::Before {
        for (family, propose) in OF_PARTS {
            out.family = family;
            site.slots
                .iter()
                .for_each(|slot| propose(site, slot, &mut out));
        }
    }
    let changes = OF_STATEMENTS.iter().filter(|_| site.side == Side::Before);
    let additions = OF_ADDITIONS.iter().filter(|_| site.takes_statements());
    for &(family, propose) in changes.chain(additions) {
        out.family = family;
        propose(site, &mut out);
    }
    out.all
}
