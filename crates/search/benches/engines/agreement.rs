//! Checks the fast engine's verdicts against the plain engine's.
//!
//! Random candidates are nearly all rejected, and by few levers. So `fast` judges many, and a
//! quota of those that each lever decided goes on to `plain`. Edits of the mended program supply
//! candidates that are accepted or only just rejected.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use anyhow::Result;
use regraft_core::patch::{Patch, Variant};
use regraft_core::source::{Level, PointOptions, Program};
use regraft_core::weights::Weights;
use regraft_engine::{Engine, Lever, Levers, Verdict};
use regraft_search::{Operator, Sides, Space};

use crate::workload::{OPERATORS, Workload, draw};
use crate::{disagree, fast_and_cold};

/// Runs on `plain` of a candidate that the engines disagree on, to see whether it is flaky.
const REPEATS: usize = 8;
/// The row that counts each variant once, whichever levers decided it.
const DISTINCT: &str = "all";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Single edits of the faulty program for `fast` to judge at line level
    #[arg(long, default_value_t = 500)]
    drawn: usize,
    /// How many of those that one lever decided go on to `plain`, at each level
    #[arg(long, default_value_t = 40)]
    quota: usize,
    /// The same for those that do not compile, which cost `plain` little
    #[arg(long, default_value_t = 200)]
    uncompiled: usize,
    /// The same for edits anywhere, and for levers that must be made to decide
    #[arg(long, default_value_t = 20)]
    few: usize,
    /// Edits at each level that are judged again, so that the caches decide them
    #[arg(long, default_value_t = 20)]
    recalled: usize,
    /// Edits of the mended program, at each level; all go on to `plain`
    #[arg(long, default_value_t = 40)]
    mended: usize,
    /// Rewrites of expressions for `fast` to judge
    #[arg(long, default_value_t = 300)]
    rewritten: usize,
    /// Replacements of the suspicious statements that hold a loop's exit. Only these are judged
    #[arg(long)]
    exits: Option<usize>,
}

#[derive(Default)]
struct Tally {
    compared: usize,
    accepted: usize,
    flaky: usize,
    wrong: usize,
}

impl Tally {
    fn of(accepted: bool) -> Self {
        Self {
            compared: 1,
            accepted: accepted.into(),
            ..Self::default()
        }
    }

    fn add(&mut self, other: &Self) {
        self.compared += other.compared;
        self.accepted += other.accepted;
        self.flaky += other.flaky;
        self.wrong += other.wrong;
    }
}

/// Prints a line for each lever, and returns the number of disagreements that are not flaky.
pub(crate) fn run(workload: &Workload, args: &Args) -> Result<usize> {
    let (claims, bound) = (fast_claims(workload, args)?, workload.bound());
    // Overlap changes when a plain run starts, and nothing in it.
    let others = Lever::ALL.iter().filter(|&&it| it != Lever::Overlap);
    let plain = workload.engine(others.copied().fold(Levers::FAST, Levers::without))?;
    let full = plain.judge_each_in_full(claims.iter().map(|(variant, _)| variant.clone()))?;
    let mut tallies = BTreeMap::<String, Tally>::new();
    for ((variant, claims), full) in claims.iter().zip(&full) {
        let mut count = |name: String, tally: &Tally| tallies.entry(name).or_default().add(tally);
        let mut whole = Tally::of(full.is_below(bound));
        for claim in claims {
            let mut tally = Tally::of(full.is_below(bound));
            if disagree(claim, full, bound) {
                let again = plain.judge_each_in_full(vec![variant.clone(); REPEATS])?;
                let is_flaky = again.iter().any(|it| !disagree(claim, it, bound));
                (tally.flaky, tally.wrong) = (is_flaky.into(), (!is_flaky).into());
                explain(workload, variant, claim, full, is_flaky)?;
            }
            count(claim.decider().to_string(), &tally);
            (whole.flaky, whole.wrong) = (whole.flaky | tally.flaky, whole.wrong | tally.wrong);
        }
        count(DISTINCT.into(), &whole);
    }
    for (decider, it) in &tallies {
        let name = &workload.name;
        println!(
            "{name},{decider},{},{},{},{}",
            it.compared, it.accepted, it.flaky, it.wrong
        );
    }
    Ok(tallies[DISTINCT].wrong)
}

/// Distinct variants, each with a verdict from every lever that was seen to decide it.
fn fast_claims(workload: &Workload, args: &Args) -> Result<Vec<(Variant, Vec<Verdict>)>> {
    let (fast, bound) = (workload.engine(fast_and_cold())?, workload.bound());
    let mut claims = HashMap::<_, Vec<Verdict>>::new();
    let mut judge = |engine: &Engine, variants: Vec<Variant>, quota: usize| -> Result<()> {
        let verdicts = engine.judge_each(variants.iter().cloned(), bound)?;
        let mut taken = BTreeMap::new();
        for (variant, verdict) in variants.into_iter().zip(verdicts) {
            let count = taken.entry(verdict.decider()).or_insert(0);
            let quota = if verdict.compiles() {
                quota
            } else {
                args.uncompiled
            };
            let is_same = |it: &Verdict| it.decider() == verdict.decider();
            let is_new = !claims
                .get(&variant)
                .is_some_and(|it| it.iter().any(is_same));
            if is_new && *count < quota {
                *count += 1;
                claims.entry(variant).or_default().push(verdict);
            }
        }
        Ok(())
    };
    judge(&fast, vec![workload.fix.clone()], 1)?;
    let unshared = fast_and_cold()
        .without(Lever::UnboundName)
        .without(Lever::Inert);
    if let Some(count) = args.exits {
        let variants = apply(&exits(workload)?, count, 6);
        judge(&workload.engine(unshared)?, variants, args.quota)?;
        return Ok(Vec::from_iter(claims));
    }
    for level in [Level::Line, Level::Statement] {
        let space = workload.space(level)?;
        let (program, few) = (space.program(), args.few);
        // Far more statement edits compile, and so fill their quotas sooner.
        let drawn = if level == Level::Line {
            args.drawn
        } else {
            args.drawn / 3
        };
        judge(&fast, apply(&space, drawn, 1), args.quota)?;
        judge(&fast, mended(workload, program, args.mended)?, args.mended)?;
        // Edits anywhere meet import-time code, and code that no test reaches.
        judge(&fast, apply(&uniform(program.clone())?, 8 * few, 2), few)?;
        // Some levers decide only what those above them cannot, so those are taken away.
        let forking = unshared.without(Lever::Swap);
        for (seed, levers) in [(3, forking), (4, forking.without(Lever::Fork))] {
            judge(&workload.engine(levers)?, apply(&space, 3 * few, seed), few)?;
        }
        // The second engine reads what the first one kept.
        let recalled = apply(&space, args.recalled, 1);
        for _ in 0..2 {
            let keeping = workload.engine(Levers::FAST)?;
            judge(&keeping, recalled.clone(), args.recalled)?;
        }
        judge(&fast, recalled, args.recalled)?;
    }
    let space = workload.space(Level::Expression)?;
    fast.register_siblings(space.rewrites().clone());
    judge(&fast, apply(&space, args.rewritten, 7), args.quota)?;
    // Runs are shared only among many candidates at one statement.
    let suspects = workload.suspects(space.program()).into_iter().take(3);
    let siblings =
        suspects.flat_map(|it| space.rewrites().candidates(it).iter().take(args.rewritten));
    let siblings = siblings.map(|it| Patch::from_iter([it.edit()]).apply(space.program()));
    judge(&fast, siblings.collect(), args.quota)?;
    Ok(Vec::from_iter(claims))
}

fn apply(space: &Space, count: usize, seed: u64) -> Vec<Variant> {
    let patches = draw(space, count, seed);
    Vec::from_iter(patches.iter().map(|it| it.apply(space.program())))
}

fn exits(workload: &Workload) -> Result<Space> {
    let program = workload.space(Level::Statement)?.program().clone();
    let mut weights = vec![0.0; program.points().len()];
    for point in workload.suspects(&program) {
        let text = String::from_utf8_lossy(program.text(point));
        let is_exit = text.contains("break") && !text.contains("while ");
        weights[point.index()] = f64::from(is_exit);
    }
    let (weights, operators) = (Weights::new(weights)?, [Operator::Replace]);
    Ok(Space::new(
        program.into(),
        weights,
        &operators,
        Sides::Both,
    )?)
}

fn uniform(program: Program) -> Result<Space> {
    let weights = Weights::uniform(program.points().len());
    Ok(Space::new(
        Arc::new(program),
        weights,
        &OPERATORS,
        Sides::Both,
    )?)
}

/// The known fix with one more edit, anywhere in the files that it touches.
fn mended(workload: &Workload, faulty: &Program, count: usize) -> Result<Vec<Variant>> {
    let fixed = workload.fix.changed();
    let files = fixed
        .iter()
        .map(|(file, bytes)| regraft_core::source::SourceFile {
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
