//! Checks the fixes that pass the trusted tests, and orders them against overfitting.

use std::cmp::Ordering;

use regraft_core::coverage::Location;
use regraft_core::patch::Variant;
use regraft_core::project::SourceFile;
use regraft_core::runner::Drift;
use regraft_core::source::tree_identity;
use regraft_core::{Error, Result};

use super::fix::Fix;
use super::judge::STAGES;
use super::lane::Lane;
use super::{Context, Event, Report};

/// A patch that has passed the whole suite in a fresh process.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Repair {
    /// Its edits.
    pub fix: Fix,
    /// The files that it changes.
    pub variant: Variant,
    /// What it does to the passing tests, unless the time ran out before that was known.
    pub drift: Option<Drift>,
    /// How many candidates had been judged when it was found.
    pub candidate: usize,
    trees: Vec<String>,
}

impl Repair {
    /// How many signs of overfitting it shows: it takes code away, or passing tests run other lines.
    pub(super) fn doubts(&self) -> usize {
        let drifts = self.drift.is_none_or(|drift| drift.changed > 0);
        usize::from(self.fix.drops_behaviour()) + usize::from(drifts)
    }

    fn compare(&self, other: &Self) -> Ordering {
        let by_chance = other.fix.chance().total_cmp(&self.fix.chance());
        (self.doubts().min(1).cmp(&other.doubts().min(1))).then(by_chance)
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
    let objection = match root.code.keeps_doctests(&repair.variant) {
        true => baseline.objection(bench, &repair.variant, context.patience())?,
        false => Some("it changes a doctest".into()),
    };
    if let Some(objection) = objection {
        (context.on_event)(Event::Dropped(&repair.fix, &objection));
        return Ok(());
    }
    let edited = repair.fix.lines(files).map(|Location { file, line }| {
        let structure = root.code.structures[file].as_ref();
        let line = structure.map_or(line, |it| it.first_line_at(line));
        Location { file, line }
    });
    repair.drift = match baseline.drift(
        bench,
        &repair.variant,
        &edited.collect(),
        context.patience(),
    ) {
        Err(Error::Interrupted) if context.clock.has_struck() => None,
        drift => Some(drift?),
    };
    (context.on_event)(Event::Found(&repair));
    report.repairs.push(repair);
    report.repairs.sort_by(Repair::compare);
    Ok(())
}

/// The fix without the edits that it does not need. None if its edits were judged on different
/// programs, and fail together by the tests that the project's own baseline trusts.
fn minimised(root: &Lane, mut fix: Fix) -> Result<Option<Fix>> {
    if fix.steps().len() == 1 {
        return Ok(Some(fix));
    }
    let (engine, files) = (root.judge.engine(STAGES - 1)?, root.judge.bench.targets());
    let passes = |fix: &Fix| -> Result<bool> {
        let verdicts = engine.judge_each([fix.variant(files)], 1)?;
        Ok(verdicts.iter().any(|verdict| verdict.is_below(1)))
    };
    // The last edit is needed, since the others left a test failing.
    for step in (0..fix.steps().len() - 1).rev() {
        if passes(&fix.without(step))? {
            fix = fix.without(step);
        }
    }
    Ok(passes(&fix)?.then_some(fix))
}
