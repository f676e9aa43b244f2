//! A seeded fault's baseline, made from its subject's by measuring only what the fault can change.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use regraft_core::Result;
use regraft_core::coverage::{LineSet, Location};
use regraft_core::outcome::TestStatus;
use regraft_core::text::line_spans;
use regraft_languages::python::impact::{Analysis, Original};

use super::thorough::baseline;
use crate::baseline::{Baseline, Reference, TestRecord};
use crate::project::PreparedProject;
use crate::runs::plain::still_holds;
use crate::time_limits::TimeLimits;

/// Beyond this share of the tests, little is saved.
const MOST_AFFECTED: f64 = 0.75;

/// What [`baseline`] gives for `faulty`, where `before` is the baseline of `unfaulted`.
///
/// A test that never reaches the fault keeps its result and its coverage, and a run of the
/// whole suite confirms the results. If anything is in doubt, all is measured.
pub fn with_fault(
    before: &Baseline,
    unfaulted: &PreparedProject,
    faulty: &PreparedProject,
    reference: &Reference,
    limits: &TimeLimits,
) -> Result<Baseline> {
    // Other evidence than the probes' cannot be had for some tests alone, and coverage that lacks
    // shared work does not say which tests the fault can change.
    if faulty.can_fork()
        && before.evidence.is_none()
        && before.shared_work.is_empty()
        && let Some(footprint) = Footprint::new(before, unfaulted, faulty)
        && let Some(derived) = derive(before, &footprint, faulty, reference, limits)?
    {
        return Ok(derived);
    }
    tracing::debug!("a fault's baseline cannot be derived, and is measured in full");
    baseline(faulty, Some(reference), limits)
}

fn derive(
    before: &Baseline,
    footprint: &Footprint,
    faulty: &PreparedProject,
    reference: &Reference,
    limits: &TimeLimits,
) -> Result<Option<Baseline>> {
    let is_affected = |test: &&TestRecord| {
        let lines = before.coverage.tests.get(&test.id);
        test.opaque
            || test.plain_only
            || test.is_order_dependent()
            || test.status != TestStatus::Passed
            || lines.is_none_or(|lines| lines.intersects(&footprint.lines))
    };
    let affected: HashSet<_> = before
        .tests
        .iter()
        .filter(is_affected)
        .map(|it| &it.id)
        .collect();
    if affected.is_empty() || affected.len() as f64 > MOST_AFFECTED * before.tests.len() as f64 {
        return Ok(None);
    }
    let mut part = reference.clone();
    part.passing.retain(|(id, _)| affected.contains(id));
    let mut derived = baseline(faulty, Some(&part), limits)?;
    // Such a test was measured without some of the tests before it.
    if derived.tests.len() < affected.len()
        || derived.tests.iter().any(TestRecord::is_order_dependent)
    {
        return Ok(None);
    }
    let measured = derived.tests.drain(..).map(|test| (test.id.clone(), test));
    let mut measured: HashMap<_, _> = measured.collect();
    for test in &before.tests {
        derived
            .tests
            .push(measured.remove(&test.id).unwrap_or_else(|| {
                let lines = before.coverage.tests[&test.id].iter();
                let lines = lines.map(|line| footprint.moved(line)).collect();
                derived.coverage.tests.insert(test.id.clone(), lines);
                test.clone()
            }));
    }
    derived.excluded.clone_from(&before.excluded);
    for (names, known) in derived.globals.iter_mut().zip(&before.globals) {
        names.extend(known.iter().cloned());
    }
    let statuses: HashMap<_, _> = derived.tests.iter().map(|it| (&it.id, it.status)).collect();
    let expected = reference.passing.iter().map(|(id, seconds)| {
        let status = statuses.get(id).copied().unwrap_or(TestStatus::Passed);
        (id.as_str(), status, limits.for_surveying(*seconds))
    });
    let confirmed = still_holds(faulty, expected)?;
    Ok(confirmed.then_some(derived))
}

/// Where a fault lies in the unfaulted program.
struct Footprint {
    /// A test that executes none of these cannot notice the fault, and executes no line that moves
    /// by an unknown amount.
    lines: LineSet,
    /// By target, the first line after the changed ones, and how far it moves.
    shifts: Vec<(u32, i32)>,
}

impl Footprint {
    /// None if importing reaches the fault, or it is beyond analysis.
    fn new(
        baseline: &Baseline,
        unfaulted: &PreparedProject,
        faulty: &PreparedProject,
    ) -> Option<Self> {
        let version = unfaulted.environment.interpreter.version;
        let (mut lines, mut shifts) = (LineSet::default(), Vec::new());
        for (file, (old, new)) in unfaulted.targets().iter().zip(faulty.targets()).enumerate() {
            if old == new {
                shifts.push((0, 0));
                continue;
            }
            let original = Original::new(old, &baseline.globals[file], &|_| true, version)?;
            let Analysis::Changed(change) = original.analyse(&new.bytes) else {
                return None;
            };
            for site in &change.regions {
                let line = site.reached_through?;
                if baseline
                    .coverage
                    .at_import
                    .contains(Location { file, line })
                {
                    return None;
                }
                lines.insert(Location { file, line });
            }
            let (changed, shift) = changed_lines(&old.bytes, &new.bytes);
            shifts.push((changed.end, shift));
            changed.for_each(|line| lines.insert(Location { file, line }));
        }
        Some(Self { lines, shifts })
    }

    fn moved(&self, Location { file, line }: Location) -> Location {
        let (from, shift) = self.shifts[file];
        let line = line.saturating_add_signed(if line < from { 0 } else { shift });
        Location { file, line }
    }
}

/// The numbers of the old lines that any alignment with the new ones changes, and how far the
/// later lines move.
fn changed_lines(old: &[u8], new: &[u8]) -> (Range<u32>, i32) {
    let [old, new] =
        [old, new].map(|bytes| Vec::from_iter(line_spans(bytes).map(|span| &bytes[span])));
    let head = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let tail = (old.iter().rev().zip(new.iter().rev()))
        .take_while(|(a, b)| a == b)
        .count();
    let shorter = old.len().min(new.len());
    let (head, tail) = (head.min(shorter - tail), tail.min(shorter - head));
    let changed = head as u32 + 1..(old.len() - tail) as u32 + 1;
    (changed, new.len() as i32 - old.len() as i32)
}
