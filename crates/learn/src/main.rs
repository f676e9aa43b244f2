//! Collects small fixes from git histories, measures how many the search can reach, and trains the
//! ranker on them. `docs/how-it-works/ranker.md` has the method.

mod collect;
mod corpus;
mod difference;
mod examples;
mod git;
mod kind;
mod offer;
mod reach;
mod train;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use regraft_rewrite::Model;

use crate::corpus::{Repository, Split};
use crate::examples::Examples;

#[derive(Parser)]
enum Command {
    /// Add a repository's small fixes to a corpus
    Collect {
        corpus: PathBuf,
        /// What the corpus calls it, which decides whether it is trained on
        name: String,
        repository: PathBuf,
        /// The newest so many
        #[arg(long, default_value_t = 250)]
        count: usize,
    },
    /// Print how many fixes are in the search space, and how each ranker ranks them
    Reach {
        corpus: PathBuf,
        #[arg(long, value_delimiter = ',', default_value = "validation")]
        split: Vec<Split>,
        /// Also rank by this file of weights
        #[arg(long)]
        weights: Option<PathBuf>,
        /// Name each fix, with its kind and the rule that makes it
        #[arg(long)]
        list: bool,
    },
    /// Write the ranker's weights
    Train {
        corpus: PathBuf,
        weights: PathBuf,
        #[arg(long, value_delimiter = ',', default_value = "training,validation")]
        split: Vec<Split>,
        /// What holds the weights near 0
        #[arg(long, default_value_t = 4.0)]
        penalty: f32,
    },
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Collect { corpus, name, repository, count } => {
            let fixes = collect::fixes(&repository, count).with_context(|| name.clone())?;
            fs_err::create_dir_all(&corpus)?;
            Repository::new(&corpus, &name).write(&fixes)?;
            println!("{name}: {} fixes", fixes.len());
        }
        Command::Reach { corpus, split, weights, list } => {
            let model = weights.as_deref().map(model).transpose()?;
            reach::print(&Repository::all(&corpus, &split)?, model.as_ref(), list)?;
        }
        Command::Train { corpus, weights, split, penalty } => {
            let examples = Examples::of(&Repository::all(&corpus, &split)?)?;
            fs_err::write(weights, train::weights(&examples, penalty))?;
        }
    }
    Ok(())
}

fn model(path: &Path) -> Result<Model> {
    let remedy = || format!("{} is not a file that `train` wrote", path.display());
    Model::parse(&fs_err::read_to_string(path)?).with_context(remedy)
}
