//! `regraft report`

use std::path::{Path, PathBuf};

use anyhow::Result;
use regraft_report::Options;
use regraft_report::record::Experiment;

use super::output;
use crate::experiment::store::Store;

/// Make tables, statistics, figures and report.html from stored trials
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  regraft report results/quick\n  regraft report results/quick --no-source --out public/quick"
)]
pub(super) struct Args {
    /// A results folder
    dir: PathBuf,
    /// Write the report here instead of into the results folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    style: Style,
}

/// The options of every command that ends with a report.
#[derive(clap::Args)]
pub(super) struct Style {
    /// Show patches as edit lists alone, so that the report quotes none of the subject's code
    #[arg(long)]
    no_source: bool,
    /// Print JSON
    #[arg(long)]
    pub(super) json: bool,
}

pub(super) fn run(args: &Args) -> Result<()> {
    publish(
        &Store::read(&args.dir)?,
        args.out.as_ref().unwrap_or(&args.dir),
        &args.style,
    )
}

/// Writes the report into `dir` and prints its summary.
pub(super) fn publish(experiment: &Experiment, dir: &Path, style: &Style) -> Result<()> {
    regraft_report::write(
        experiment,
        dir,
        Options {
            quote_source: !style.no_source,
        },
    )?;
    let summary = regraft_report::summary(experiment)?;
    if style.json {
        output::print_json(&summary.to_json())?;
    } else {
        output::print(summary.to_string().trim_end())?;
        for table in regraft_report::supplements(experiment)? {
            output::print(format!("\n{}", table.to_string().trim_end()))?;
        }
    }
    tracing::info!("The report is {}", dir.join("report.html").display());
    Ok(())
}
