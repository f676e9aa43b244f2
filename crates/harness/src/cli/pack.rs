//! `regraft pack`

use std::path::PathBuf;

use anyhow::{Context, Result};
use regraft_engine::{Levers, Machine};

use super::report::PresentationArgs;
use super::signals::interrupt_on_signal;
use crate::experiment::matrix::Matrix;
use crate::experiment::package::{Request, pack};
use crate::experiment::store::{Source, Store};

/// Write a replication package, which others can report on and run again
#[derive(clap::Args)]
#[command(after_help = "Example:\n  regraft pack results/quick --out quick-package")]
pub(super) struct Args {
    /// A results folder
    dir: PathBuf,
    /// A new folder for the package
    #[arg(long, value_name = "PACKAGE")]
    out: PathBuf,
    /// The matrix that was run [default: the one that the results folder names]
    #[arg(long, value_name = "FILE")]
    matrix: Option<PathBuf>,
    /// A further file or folder that the tests or a row need
    #[arg(long, value_name = "PATH")]
    with: Vec<PathBuf>,
    /// The interpreter that `run` was given
    #[arg(long, value_name = "EXE")]
    python: Option<String>,
    #[command(flatten)]
    presentation: PresentationArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let experiment = Store::read(&args.dir)?;
    let file = match &args.matrix {
        Some(file) => file.clone(),
        None => Source::read(&args.dir)?.matrix.with_context(|| {
            format!("the matrix of {} is not where it was run, or was not recorded; name it with --matrix", args.dir.display())
        })?,
    };
    let mut matrix = Matrix::load(&file)?;
    matrix.follow(&experiment.plan.cells);
    let machine = Machine::new(1, Levers::FAST)?;
    let _signals = interrupt_on_signal(&machine);
    let request = Request {
        results: &args.dir,
        file: &file,
        matrix: &matrix,
        python: args.python.as_deref().or(matrix.python.as_deref()),
        extras: &args.with,
        presentation: args.presentation.over(matrix.presentation.clone())?,
        replacements: args.presentation.files(),
        out: &args.out,
    };
    let bytes = pack(request, experiment, &machine)?;
    tracing::info!(
        "The package is {}, of {} kB. Its README.md has the commands",
        args.out.display(),
        bytes.div_ceil(1000)
    );
    Ok(())
}
