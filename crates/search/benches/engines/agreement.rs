//! Checks the fast engine's verdicts against the plain engine's.
//!
//! Random candidates are nearly all rejected, and by few levers. So `fast` judges many, and a
//! quota of those that each lever decided goes on to `plain`. Edits of the mended program supply
//! candidates that are accepted or only just rejected.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use regraft_core::patch::{Patch, Variant};
use regraft_core::runner::{Engine, Lever, Levers, Verdict};
use regraft_core::source::{Level, PointOptions, Program};
use regraft_core::weights::Weights;
use regraft_search::{Operator, Sides, Space};

use crate::workload::{Workload, draw};
use crate::{disagree, fast_and_cold};

/// Runs on `plain` of a candidate that the engines disagree on, to see whether it is flaky.
const REPEATS: usize = 8;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Single edits of the faulty program for `fast` to judge, at each level
    #[arg(long, default_value_t = 1000)]
    drawn: usize,
    /// How many of those that one lever decided go on to `plain`, at each level
    #[arg(long, default_value_t = 100)]
    quota: usize,
    /// Edits of the mended program, at each level; all go on to `plain`
    #[arg(long, default_value_t = 40)]
    mended: usize,
}

#[derive(Default)]
struct Tally {
    compared: usize,
    accepted: usize,
    flaky: usize,
    wrong: usize,
}

/// Prints a line for each lever, and returns the number of disagreements that are not flaky.
pub(crate) fn run(workload: &Workload, args: &Args) -> Result<usize> {
    let (fast, bound) = (workload.engine(fast_and_cold())?, workload.bound());
    let mut claims = Vec::new();
    let mut judge = |engine: &Engine, variants: Vec<Variant>, quota: usize| -> Result<()> {
        let verdicts = engine.judge_each(variants.iter().cloned(), bound)?;
        let mut taken = BTreeMap::new();
        claims.extend(variants.into_iter().zip(verdicts).filter(|(_, verdict)| {
            let count = taken.entry(verdict.decider()).or_insert(0);
            *count += 1;
            *count <= quota
        }));
        Ok(())
    };
    judge(&fast, vec![workload.fix.clone()], 1)?;
    for level in [Level::Line, Level::Statement] {
        let space = workload.space(level)?;
        let program = space.program();
        let apply = |patches: &[Patch]| Vec::from_iter(patches.iter().map(|it| it.apply(program)));
        judge(&fast, apply(&draw(&space, args.drawn, 1)), args.quota)?;
        judge(&fast, mended(workload, program, args.mended)?, usize::MAX)?;
        // Edits anywhere meet import-time code, and code that no test reaches.
        let anywhere = uniform(program.clone())?;
        judge(
            &fast,
            apply(&draw(&anywhere, args.quota, 2)),
            args.quota / 2,
        )?;
        // These two decide only what the lever above them cannot, so that one is taken away.
        let mut levers = fast_and_cold();
        for (seed, above) in [(3, Lever::Swap), (4, Lever::Fork)] {
            levers = levers.without(above).without(Lever::UnboundName);
            let patches = draw(&space, args.quota / 2, seed);
            judge(&workload.engine(levers)?, apply(&patches), args.quota / 2)?;
        }
    }
    drop(fast);

    // Overlap changes when a plain run starts, and nothing in it.
    let only_overlap = Lever::ALL.iter().filter(|&&it| it != Lever::Overlap);
    let plain = workload.engine(only_overlap.copied().fold(Levers::FAST, Levers::without))?;
    let mut distinct = std::collections::HashSet::new();
    claims.retain(|(variant, claim)| distinct.insert((variant.clone(), claim.decider())));
    let full = plain.judge_each_in_full(claims.iter().map(|(variant, _)| variant.clone()))?;
    let mut tallies = BTreeMap::<_, Tally>::new();
    for ((variant, claim), full) in claims.iter().zip(&full) {
        let tally = tallies.entry(claim.decider()).or_default();
        tally.compared += 1;
        tally.accepted += usize::from(full.is_below(bound));
        if disagree(claim, full, bound) {
            let again = plain.judge_each_in_full(vec![variant.clone(); REPEATS])?;
            let is_flaky = again.iter().any(|it| !disagree(claim, it, bound));
            *(if is_flaky {
                &mut tally.flaky
            } else {
                &mut tally.wrong
            }) += 1;
            explain(workload, variant, claim, full, is_flaky)?;
        }
    }
    for (decider, it) in &tallies {
        let name = &workload.name;
        println!(
            "{name},{decider},{},{},{},{}",
            it.compared, it.accepted, it.flaky, it.wrong
        );
    }
    Ok(tallies.values().map(|tally| tally.wrong).sum())
}

fn uniform(program: Program) -> Result<Space> {
    let weights = Weights::uniform(program.points().len());
    let operators = [Operator::Delete, Operator::Replace, Operator::Insert];
    Ok(Space::new(
        Arc::new(program),
        weights,
        &operators,
        Sides::Both,
    )?)
}

/// The known fix with one more edit, anywhere in the files that it touches.
fn mended(workload: &Workload, faulty: &Program, count: usize) -> Result<Vec<Variant>> {
    let fixed = workload.fix.changed();
    let files = fixed
        .iter()
        .map(|(file, bytes)| regraft_core::project::SourceFile {
            path: faulty.files()[*file].path.clone(),
            bytes: bytes.clone(),
        });
    let space = uniform(Program::new(
        files.collect(),
        faulty.level(),
        PointOptions::default(),
    )?)?;
    let variants = draw(&space, count, 5).into_iter().map(|patch| {
        let edited = patch.apply(space.program());
        let edited = edited
            .changed()
            .iter()
            .map(|(at, bytes)| (fixed[*at].0, bytes.clone()));
        Variant::new(faulty.files(), fixed.iter().cloned().chain(edited))
    });
    Ok(variants.collect())
}

fn explain(
    workload: &Workload,
    variant: &Variant,
    claim: &Verdict,
    full: &Verdict,
    is_flaky: bool,
) -> Result<()> {
    let diff = variant.diff(workload.space(Level::Line)?.program().files());
    let kind = if is_flaky {
        "flaky on plain"
    } else {
        "disagreement"
    };
    eprintln!(
        "{kind}:\n{}fast:  {claim:?}\nplain: {full:?}\n",
        String::from_utf8_lossy(&diff)
    );
    Ok(())
}
