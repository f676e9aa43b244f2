//! Judges rewrites of C in one build, with shared runs and without, and some by a build for each.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result};
use regraft_core::patch::Patch;
use regraft_core::source::Level;
use regraft_engine::{Engine, Lever, Levers, Machine, Metaprogram, PreparedProject, Verdict};
use regraft_localise::Weighting;
use regraft_search::{FaultyProject, Protocol, Task};
use regraft_subject::Fault;

use crate::fast_and_cold;
use crate::workload::JOBS;

/// As in the first turn of `repair`.
const STEPS_A_SECOND: f64 = 2e5;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many of the most suspicious statements to take
    #[arg(long, default_value_t = 40)]
    statements: usize,
    /// Judge every so manyth candidate without sharing too, and each that passes
    #[arg(long, default_value_t = 1)]
    unshared: usize,
    /// How many to build, of the rejected candidates and of the others
    #[arg(long, default_value_t = 10)]
    built: usize,
}

struct Judged {
    verdicts: Vec<Verdict>,
    seconds: f64,
    executions: u64,
}

/// Prints a row, and returns the number of candidates on which the three ways differ.
pub(crate) fn run(path: &Path, args: &Args) -> Result<usize> {
    let fault = Fault::load(path)?;
    let project = fault.apply(&fault.subject().prepare(None)?)?;
    let prepare = |levers| PreparedProject::new(&Machine::new(JOBS, levers)?, project.clone());
    let mut protocol = Protocol {
        level: Some(Level::Expression),
        ..Protocol::default()
    };
    protocol.localisation.weights = Weighting::Suspects;
    let task = Task::open(
        FaultyProject::new(prepare(Levers::FAST)?, None),
        protocol,
        Arc::default(),
    )?;
    let rewrites = task.space()?.rewrites();
    let points = task.focus().weights.heaviest().take(args.statements);
    let hosted = points
        .flat_map(|it| rewrites.candidates(it))
        .filter(|it| !it.needs_build);
    let patches = Vec::from_iter(hosted.map(|it| Patch::from_iter([it.edit()])));
    let judge = |levers, chosen: &[usize]| -> Result<_> {
        let (project, started) = (prepare(levers)?, Instant::now());
        let engine = Engine::new(&project, task.baseline(), task.suite()?)?;
        let engine = engine
            .without_second_turns()
            .counting_steps(STEPS_A_SECOND)
            .leaving_acceptance();
        let units = rewrites.units().context("the fault has no C")?.clone();
        let metaprogram = Metaprogram::new(&project, task.baseline().clone().into(), units);
        engine.register_metaprogram(&metaprogram.context("its tests are not a command's")?.into());
        let verdicts = engine.judge_each(
            chosen.iter().map(|&it| patches[it].apply(task.program())),
            1,
        )?;
        Ok(Judged {
            verdicts,
            seconds: started.elapsed().as_secs_f64(),
            executions: engine.executions(),
        })
    };
    let all = Vec::from_iter(0..patches.len());
    let shared = judge(fast_and_cold(), &all)?;
    let passes = |it: &Verdict| it.awaits_plain() || it.is_below(1);
    let (plausible, rejected): (Vec<_>, Vec<_>) =
        all.iter().partition(|&&it| passes(&shared.verdicts[it]));
    let spread = |all: &[usize]| {
        Vec::from_iter(
            all.iter()
                .copied()
                .step_by(all.len().div_ceil(args.built).max(1)),
        )
    };
    let samples = [
        (
            fast_and_cold().without(Lever::Equivalence),
            Vec::from_iter(
                all.iter()
                    .copied()
                    .filter(|it| it % args.unshared == 0 || plausible.contains(it)),
            ),
        ),
        (Levers::PLAIN, spread(&rejected)),
        (Levers::PLAIN, spread(&plausible)),
    ];
    let (mut cells, mut differences) = (Vec::new(), 0);
    for (levers, chosen) in samples {
        let other = judge(levers, &chosen)?;
        let differing = chosen
            .iter()
            .zip(&other.verdicts)
            .filter(|it| passes(it.1) != passes(&shared.verdicts[*it.0]));
        let count = differing
            .inspect(|it| eprintln!("{levers:?}: {}", patches[*it.0].to_text(task.program())))
            .count();
        cells.push(format!("{} | {:.1} | {count}", chosen.len(), other.seconds));
        differences += count;
    }
    println!(
        "| Fault | Candidates | Plausible | Executions | Seconds | Unshared | Seconds | Differ | Rejected and built | Seconds | Differ | Plausible and built | Seconds | Differ |"
    );
    println!(
        "| {} | {} | {} | {} | {:.1} | {} |",
        fault.id(),
        all.len(),
        plausible.len(),
        shared.executions,
        shared.seconds,
        cells.join(" | ")
    );
    Ok(differences)
}
