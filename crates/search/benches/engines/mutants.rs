//! Judges another tool's mutants of a sound program: does any test fail? `scripts/bench-mutmut`
//! makes them, and reads the answer.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use regraft_core::patch::Variant;
use regraft_engine::{Engine, Machine, PreparedProject, Suite, TimeLimits, measure};
use regraft_subject::Subject;
use serde::Deserialize;

use crate::fast_and_cold;
use crate::workload::JOBS;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A JSON list of mutants
    mutants: PathBuf,
}

/// These bytes of a target become this text.
#[derive(Deserialize)]
struct Mutant {
    file: String,
    start: usize,
    end: usize,
    text: String,
}

pub(crate) fn run(subject: &Path, python: Option<&str>, args: &Args) -> Result<()> {
    let mutants: Vec<Mutant> = serde_json::from_slice(&std::fs::read(&args.mutants)?)?;
    let project = Subject::load(subject)?.prepare(python)?;
    let targets = project.targets.clone();
    let variants = mutants.iter().map(|it| {
        let file = targets.iter().position(|target| target.path == it.file);
        let file = file.with_context(|| format!("{} is no target", it.file))?;
        let mut bytes = targets[file].bytes.clone();
        bytes.splice(it.start..it.end, it.text.bytes());
        Ok(Variant::new(&targets, [(file, bytes)]))
    });
    let variants = variants.collect::<Result<Vec<_>>>()?;

    let (started, limits) = (Instant::now(), TimeLimits::default());
    let project = PreparedProject::new(&Machine::new(JOBS, fast_and_cold())?, project)?;
    let baseline = measure::baseline(&project, None, &limits)?;
    let suite = Suite::whole(&baseline, &limits);
    let measured = started.elapsed().as_secs_f64();
    let engine = Engine::new(&project, &baseline, &suite)?.leaving_acceptance();
    let verdicts = engine.judge_each(variants.iter().cloned(), 1)?;
    let screened = started.elapsed().as_secs_f64();
    let survivors = (0..verdicts.len()).filter(|&it| verdicts[it].awaits_plain());
    let survivors = Vec::from_iter(survivors);
    let confirmed = engine.judge_each_in_full(survivors.iter().map(|&it| variants[it].clone()))?;
    let mut killed = Vec::from_iter(verdicts.iter().map(|it| !it.is_below(1)));
    for (&survivor, full) in survivors.iter().zip(&confirmed) {
        killed[survivor] = !full.is_below(1);
    }
    let seconds = [measured, screened, started.elapsed().as_secs_f64()];
    println!(
        "{}",
        serde_json::json!({"seconds": seconds, "killed": killed})
    );
    Ok(())
}
