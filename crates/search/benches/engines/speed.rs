//! Feeds the same candidates to both engines, each starting cold.

use std::collections::BTreeMap;

use anyhow::Result;
use regraft_core::patch::Patch;
use regraft_core::source::Level;
use regraft_engine::{Lever, Levers, Verdict};

use regraft_search::Space;

use crate::meter::{Cost, measure};
use crate::workload::{Workload, draw};
use crate::{disagree, fast_and_cold};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(long, value_delimiter = ',', default_value = "statement")]
    levels: Vec<Level>,
    /// Candidates for `fast`: by default, as many as a trial of the paper
    #[arg(long, default_value_t = 2000)]
    candidates: usize,
    /// How many of them, from the first, `plain` gets too
    #[arg(long, default_value_t = 100)]
    plain: usize,
    /// Also run this many candidates without each lever in turn
    #[arg(long, default_value_t = 0)]
    ablate: usize,
    /// The levers to do without; by default, all that one pass over the candidates can use
    #[arg(long, value_delimiter = ',')]
    without: Vec<Lever>,
}

/// Returns the number of disagreements.
pub(crate) fn run(workload: &Workload, args: &Args) -> Result<usize> {
    let mut disagreements = 0;
    for &level in &args.levels {
        let space = workload.space(level)?;
        let bound = workload.bound();
        let patches = draw(&space, args.candidates.max(args.plain), 0);
        let first = |count: usize| &patches[..count.min(patches.len())];
        let (name, tests) = (&workload.name, workload.tests());
        println!("\n### {name}, {level} level ({tests} tests, {bound} failing)\n");
        println!(
            "| Engine | Candidates | Seconds | A second | ÷ plain | CPU ms each | Harness MB | Workers MB | Disagreements |"
        );
        println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
        let (plain, plain_cost) = judge(workload, Levers::PLAIN, first(args.plain), &space)?;
        let mut row = |engine: &str, verdicts: &[Verdict], cost: &Cost| {
            let count = verdicts.len() as f64;
            let (rate, plain_rate) = (
                count / cost.seconds,
                plain.len() as f64 / plain_cost.seconds,
            );
            let wrong = verdicts
                .iter()
                .zip(&plain)
                .filter(|(a, b)| disagree(a, b, bound))
                .count();
            disagreements += wrong;
            println!(
                "| {engine} | {count} | {:.1} | {rate:.2} | {:.1} | {:.1} | {:.0} | {:.0} | {wrong} |",
                cost.seconds,
                rate / plain_rate,
                1000.0 * cost.processor_seconds / count,
                cost.harness_mb,
                cost.workers_mb,
            );
        };
        row("plain", &plain, &plain_cost);
        let mut counts = vec![args.plain, args.ablate, args.candidates];
        counts.retain(|&count| count > 0);
        counts.sort_unstable();
        counts.dedup();
        let mut deciders = BTreeMap::new();
        for count in counts {
            let (verdicts, cost) = judge(workload, fast_and_cold(), first(count), &space)?;
            row("fast", &verdicts, &cost);
            deciders.clear();
            (verdicts.iter()).for_each(|it| *deciders.entry(it.decider()).or_insert(0) += 1);
        }
        // One pass over distinct patches has no use for the disk, and never rewinds.
        let idle = [Lever::DiskCache, Lever::Speculation];
        let is_chosen = |lever: &&Lever| match args.without.is_empty() {
            true => !idle.contains(lever),
            false => args.without.contains(lever),
        };
        for &lever in Lever::ALL
            .iter()
            .filter(is_chosen)
            .filter(|_| args.ablate > 0)
        {
            let levers = fast_and_cold().without(lever);
            let (verdicts, cost) = judge(workload, levers, first(args.ablate), &space)?;
            row(&format!("without {lever}"), &verdicts, &cost);
        }
        let deciders = Vec::from_iter(deciders.iter().map(|(by, count)| format!("{by} {count}")));
        println!("\nDecided by: {}.", deciders.join(", "));
    }
    Ok(disagreements)
}

fn judge(
    workload: &Workload,
    levers: Levers,
    patches: &[Patch],
    space: &Space,
) -> Result<(Vec<Verdict>, Cost)> {
    let (judged, cost) = measure(|| -> Result<_> {
        let engine = workload.engine(levers)?;
        engine.register_siblings(space.rewrites().clone());
        let variants = patches.iter().map(|patch| patch.apply(space.program()));
        Ok((engine.judge_each(variants, workload.bound())?, engine))
    });
    Ok((judged?.0, cost))
}
