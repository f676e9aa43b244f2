//! Measures the fast engine against the plain one on one fault. `scripts/bench` and
//! `scripts/agreement` run it on theirs.

mod agreement;
mod compile_once;
mod equivalence;
mod localisation;
mod meter;
mod mutants;
mod speed;
mod workload;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Parser;
use regraft_engine::{Lever, Levers, Verdict};

use workload::{Protocol, Workload};

#[derive(Parser)]
struct Args {
    /// For `mutants`, a subject
    fault: PathBuf,
    #[arg(long, value_enum, default_value = "default")]
    protocol: Protocol,
    #[arg(long)]
    python: Option<String>,
    /// Cargo passes this to every benchmark
    #[arg(long, global = true, hide = true)]
    bench: bool,
    #[command(subcommand)]
    measure: Measure,
}

#[derive(clap::Subcommand)]
enum Measure {
    /// Candidates a second, processor time and memory
    Speed(speed::Args),
    /// Whether the engines agree, on candidates chosen to include accepted ones and every lever
    Agreement(agreement::Args),
    /// Test executions with test-equivalence and without
    Equivalence(equivalence::Args),
    /// Rewrites of C in one build, against a build for each
    CompileOnce(compile_once::Args),
    /// Whether any test fails, on each of another tool's mutants
    Mutants(mutants::Args),
    /// The rank of the true statement by each way of localising
    Localisation,
}

fn fast_and_cold() -> Levers {
    Levers::FAST.without(Lever::DiskCache)
}

fn disagree(fast: &Verdict, plain: &Verdict, bound: usize) -> bool {
    fast.is_below(bound) != plain.is_below(bound) || fast.is_contradicted_by(plain)
}

fn main() -> Result<()> {
    let args = Args::parse();
    let (fault, python) = (&args.fault, args.python.as_deref());
    let workload = || Workload::load(fault, args.protocol, python);
    let disagreements = match &args.measure {
        Measure::Speed(args) => speed::run(&workload()?, args)?,
        Measure::Agreement(args) => agreement::run(&workload()?, args)?,
        Measure::Equivalence(args) => equivalence::run(&workload()?, args)?,
        Measure::CompileOnce(args) => compile_once::run(fault, args)?,
        Measure::Mutants(args) => return mutants::run(fault, python, args),
        Measure::Localisation => return localisation::run(fault),
    };
    ensure!(
        disagreements == 0,
        "the engines disagree on {disagreements} candidates"
    );
    Ok(())
}
