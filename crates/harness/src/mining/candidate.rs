//! A reversed change that only a run can judge.

use std::collections::HashSet;
use std::rc::Rc;

use regraft_core::patch::Variant;
use regraft_core::source::SourceFile;
use regraft_core::text::{identifiers, line_spans};
use regraft_engine::Effect;
use regraft_subject::history::Step;

use super::reason::{Dropped, Reason};
use super::reversal::Reversal;
use super::witness::Witnesses;
use crate::seeding::account::{Discard, failing};

/// The tests that a candidate fails, or why it is no fault.
pub(super) type Verdict = Result<Vec<String>, Reason>;

/// Where a change begins, in the version that made it.
pub(super) struct Start {
    pub step: Step,
    pub file: String,
    pub line: usize,
}

impl Start {
    pub(super) fn dropped(self, reason: Reason) -> Dropped {
        Dropped {
            version: self.step.after.name.clone(),
            file: self.file,
            line: self.line,
            reason,
        }
    }
}

pub(super) struct Candidate {
    pub reversals: Vec<Reversal>,
    pub variant: Variant,
    /// Of the faulty program's syntax trees.
    pub hash: blake3::Hash,
    pub witnesses: Rc<Witnesses>,
    /// The tests that came with the change, and could notice it.
    pub own_tests: Vec<String>,
}

impl Candidate {
    /// What its run says.
    pub(super) fn verdict(&self, effect: Effect, targets: &[SourceFile]) -> Verdict {
        let failures = failing(effect).map_err(|why| match why {
            Discard::Unnoticed => Reason::Untested,
            other => Reason::Discarded(other),
        })?;
        let (mut old, mut new) = (HashSet::new(), HashSet::new());
        for reversal in &self.reversals {
            let bytes = &targets[reversal.target].bytes;
            let fixed = line_spans(bytes)
                .take(reversal.lines.end)
                .skip(reversal.lines.start);
            new.extend(fixed.flat_map(|it| identifiers(&bytes[it])));
            old.extend(reversal.old.iter().flat_map(|it| identifiers(it)));
        }
        let one_sided = old.symmetric_difference(&new).map(|it| it.0).collect();
        match failures.iter().any(|it| misses_name(&it.error, &one_sided)) {
            true => Err(Reason::MissingName),
            false => Ok(failures.into_iter().map(|it| it.id).collect()),
        }
    }

    /// Keeps a verdict only if one of its tests came with the fix, and none before it.
    pub(super) fn witnessed(&self, verdict: Verdict) -> Verdict {
        let failing = verdict?;
        let ages = Vec::from_iter(failing.iter().map(|it| self.witnesses.came_with_step(it)));
        if ages.contains(&Some(false)) {
            Err(Reason::FailsOlderTest)
        } else if ages.contains(&Some(true)) {
            Ok(failing)
        } else {
            Err(Reason::Untested)
        }
    }
}

/// Whether an error shows that old and new code no longer fit, as after a rename. `one_sided` are
/// the names that only the old lines or only the new ones have.
fn misses_name(error: &str, one_sided: &HashSet<&[u8]>) -> bool {
    let (kind, message) = error.split_once(": ").unwrap_or((error, ""));
    match kind {
        "NameError" | "ImportError" | "ModuleNotFoundError" => true,
        "TypeError" => ["keyword argument", "positional argument"]
            .iter()
            .any(|it| message.contains(it)),
        "AttributeError" if message.starts_with("module ") => true,
        "AttributeError" if !message.starts_with("'NoneType'") => {
            let name = message.split("attribute '").nth(1);
            let name = name.and_then(|it| it.split('\'').next());
            name.is_some_and(|it| one_sided.contains(it.as_bytes()))
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_name_is_told_from_a_wrong_value() {
        let one_sided = HashSet::from([&b"size"[..]]);
        for (error, is_missing) in [
            ("NameError: name 'unicode' is not defined", true),
            (
                "TypeError: f() got an unexpected keyword argument 'x'",
                true,
            ),
            ("AttributeError: 'Box' object has no attribute 'size'", true),
            (
                "AttributeError: 'int' object has no attribute 'upper'",
                false,
            ),
            (
                "AttributeError: 'NoneType' object has no attribute 'size'",
                false,
            ),
            ("AttributeError: module 'a' has no attribute 'b'", true),
            ("TypeError: 'int' object is not iterable", false),
            ("AssertionError: NameError not raised", false),
            ("", false),
        ] {
            assert_eq!(misses_name(error, &one_sided), is_missing, "{error}");
        }
    }
}
