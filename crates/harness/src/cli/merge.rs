//! `regraft merge`

use std::path::PathBuf;

use anyhow::Result;

use super::report;
use crate::experiment::store::{Source, merge};

/// Join the shards of an experiment, then report
#[derive(clap::Args)]
#[command(after_help = "Example:\n  regraft merge shards/0 shards/1 --out results/quick")]
pub(super) struct Args {
    /// The results folder of each shard
    #[arg(required = true, value_name = "DIR")]
    shards: Vec<PathBuf>,
    /// The folder for the joined results
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    style: report::Style,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let experiment = merge(&args.shards, &args.out)?;
    let options = args.style.options(Source::read(&args.out)?.presentation)?;
    report::publish(&experiment, &args.out, &options, args.style.json)
}
