//! Checks the fixes that pass the trusted tests, and orders them against overfitting.

use std::cmp::Ordering;
use std::panic::resume_unwind;

use regraft_core::coverage::Location;
use regraft_core::patch::Variant;
use regraft_core::source::SourceFile;
use regraft_core::source::tree_identity;
use regraft_core::{Error, Result};
use regraft_engine::{Drift, inquiry};

use super::fix::Fix;
use super::lane::Lane;
use super::{Context, Event, Report};

/// A patch that has passed the whole suite in a fresh process.
#[derive(Clone, Debug)]
pub(crate) struct Repair {
    /// Its edits.
    pub fix: Fix,
    /// The files that it changes.
    pub variant: Variant,
    /// Whether it takes code away, or puts some out of reach.
    pub drops_behaviour: bool,
    /// What it does to the passing tests, unless the time ran out before that was known.
    pub drift: Option<Drift>,
    /// How many candidates had been judged when it was found.
    pub candidate: usize,
    trees: Vec<String>,
}

impl Repair {
    pub(super) fn may_overfit(&self) -> bool {
        self.drops_behaviour || self.drift.is_none_or(|drift| drift.changed > 0)
    }

    fn compare(&self, other: &Self) -> Ordering {
        let by_chance = other.fix.chance().total_cmp(&self.fix.chance());
        self.may_overfit().cmp(&other.may_overfit()).then(by_chance)
    }
}

/// Adds a fix that passes the trusted tests to the report's repairs, unless it is no repair, or one
/// that is there already, or could not come first when only the first is wanted.
pub(super) fn consider(context: Context, root: &Lane, fix: Fix, report: &mut Report) -> Result<()> {
    let (bench, baseline) = (&root.judge.bench, &root.judge.baseline);
    let files = bench.targets();
    let Some(fix) = minimised(root, fix)? else {
        return Ok(());
    };
    let variant = fix.variant(files);
    let trees = variant.changed().iter().map(|(file, bytes)| {
        let (path, bytes) = (files[*file].path.clone(), bytes.clone());
        format!("{file} {}", tree_identity(&SourceFile { path, bytes }))
    });
    let mut repair = Repair {
        trees: trees.collect(),
        drops_behaviour: fix.drops_behaviour() || root.code.is_stranded_by(&variant),
        variant,
        fix,
        drift: Some(Drift::default()),
        candidate: report.candidates(),
    };
    let is_needless = |repair: &Repair| {
        let best = report.repairs.first().filter(|_| !context.options.all);
        best.is_some_and(|best| best.compare(repair).is_le())
    };
    if is_needless(&repair) || report.repairs.iter().any(|it| it.trees == repair.trees) {
        return Ok(());
    }
    // Later patches mostly lose, and then need no check.
    let is_first = report.repairs.is_empty();
    if !is_first {
        repair.drift = drift(context, root, &repair)?;
        if is_needless(&repair) {
            return Ok(());
        }
    }
    if !root.code.keeps_doctests(&repair.variant) {
        (context.on_event)(Event::Dropped(&repair.fix, "it changes a doctest"));
        return Ok(());
    }
    // The check is mostly one long process, which leaves a processor for the comparison.
    let (variant, hang_timeout) = (&repair.variant, context.hang_timeout());
    let (compared, objection) = std::thread::scope(|scope| {
        let check = scope.spawn(|| inquiry::objection(baseline, bench, variant, hang_timeout));
        let compared = is_first.then(|| drift(context, root, &repair));
        (compared, check.join())
    });
    if let Some(objection) = objection.unwrap_or_else(|panic| resume_unwind(panic))? {
        (context.on_event)(Event::Dropped(&repair.fix, &objection));
        return Ok(());
    }
    if let Some(compared) = compared {
        repair.drift = compared?;
    }
    (context.on_event)(Event::Found(&repair));
    report.repairs.push(repair);
    report.repairs.sort_by(Repair::compare);
    Ok(())
}

/// None if the time runs out.
fn drift(context: Context, root: &Lane, repair: &Repair) -> Result<Option<Drift>> {
    let (bench, baseline) = (&root.judge.bench, &root.judge.baseline);
    let edited = repair
        .fix
        .lines(bench.targets())
        .map(|Location { file, line }| {
            let structure = root.code.structures[file].as_ref();
            let line = structure.map_or(line, |it| it.first_line_at(line));
            Location { file, line }
        });
    match inquiry::drift(
        baseline,
        bench,
        &repair.variant,
        &edited.collect(),
        context.hang_timeout(),
    ) {
        Err(Error::Interrupted) if context.clock.has_struck() => Ok(None),
        drift => drift.map(Some),
    }
}

/// The fix without the edits that it does not need. None if its edits were judged on different
/// programs, and fail together by the tests that the project's own baseline trusts.
fn minimised(root: &Lane, mut fix: Fix) -> Result<Option<Fix>> {
    if fix.steps().len() == 1 {
        return Ok(Some(fix));
    }
    let passes = |fix: &Fix| root.judge.passes(fix.variant(root.judge.bench.targets()));
    // The last edit is needed, since the others left a test failing.
    for step in (0..fix.steps().len() - 1).rev() {
        if let Some(smaller) = fix.without(step)
            && passes(&smaller)?
        {
            fix = smaller;
        }
    }
    Ok(passes(&fix)?.then_some(fix))
}
