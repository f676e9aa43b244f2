//! The kinds of rewrite. They have the names and costs of Python's, and likelihoods that are set by
//! judgement.

mod conditions;
mod drafts;
mod leaves;
mod operators;
mod statements;
mod strings;

use std::collections::HashSet;

use regraft_core::diff::differing;

pub(crate) use self::drafts::Context;
use self::drafts::Drafts;
use crate::candidate::{Candidate, Change};

const MOST_CANDIDATES: usize = 2000;
const MOST_SLOTS: usize = 200;

/// Those of one statement, the likeliest first. No two give the same text.
pub(crate) fn candidates(context: Context) -> Vec<Candidate> {
    let mut out = Drafts {
        context,
        all: Vec::new(),
    };
    for slot in context.sites.slots.iter().take(MOST_SLOTS) {
        operators::propose(slot, &mut out);
        leaves::propose(slot, &mut out);
        strings::propose(slot, &mut out);
    }
    conditions::propose(&mut out);
    statements::propose(&mut out);
    let (mut all, mut seen) = (out.all, HashSet::new());
    all.sort_by(|one, other| other.merit().total_cmp(&one.merit()));
    all.retain(|it| {
        let (removed, added) = differing(context.source[it.span.clone()].as_bytes(), &it.text);
        let is_change = it.change == Change::Guard || removed.len() + added.len() > 0;
        let key = (
            it.change == Change::Guard,
            it.span.start + removed.start,
            removed.len(),
            it.text[added].to_vec(),
        );
        seen.len() < MOST_CANDIDATES && is_change && seen.insert(key)
    });
    all
}
