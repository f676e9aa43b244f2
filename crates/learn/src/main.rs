//! Collects small fixes from git histories, measures how many the search can reach, and trains the
//! ranker on them. `docs/how-it-works/ranker.md` has the method. It also calibrates the confidence.

mod calibrate;
mod collect;
mod corpus;
mod difference;
mod examples;
mod git;
mod kind;
mod offer;
mod reach;
mod train;

use std::path::PathBuf;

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
        /// Also rank by these files of weights
        #[arg(long, num_args = 1..)]
        weights: Vec<String>,
        /// Name each fix, with its kind and the rule that makes it
        #[arg(long)]
        list: bool,
    },
    /// Print the weights of a patch's signs, and what each sign is worth
    Calibrate {
        /// What `scripts/bench-repair` wrote, with each patch that is right marked so
        #[arg(required = true)]
        patches: Vec<PathBuf>,
    },
    /// Write the ranker's weights
    Train {
        corpus: PathBuf,
        /// The file, in whose name `{}` stands for the penalty
        weights: String,
        #[arg(long, value_delimiter = ',', default_value = "training,validation")]
        split: Vec<Split>,
        /// What holds the weights near 0
        #[arg(long, value_delimiter = ',', default_value = "4")]
        penalty: Vec<f32>,
    },
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Collect {
            corpus,
            name,
            repository,
            count,
        } => {
            let fixes = collect::fixes(&repository, count).with_context(|| name.clone())?;
            fs_err::create_dir_all(&corpus)?;
            Repository::new(&corpus, &name).write(&fixes)?;
            println!("{name}: {} fixes", fixes.len());
        }
        Command::Reach {
            corpus,
            split,
            weights,
            list,
        } => {
            let models = weights.iter().map(|it| Ok((it.as_str(), model(it)?)));
            let models = models.collect::<Result<Vec<_>>>()?;
            reach::print(&Repository::all(&corpus, &split)?, &models, list)?;
        }
        Command::Calibrate { patches } => calibrate::print(&patches)?,
        Command::Train {
            corpus,
            weights,
            split,
            penalty,
        } => {
            let examples = Examples::of(&Repository::all(&corpus, &split)?)?;
            for penalty in penalty {
                let path = weights.replace("{}", &penalty.to_string());
                fs_err::write(path, train::weights(&examples, penalty))?;
            }
        }
    }
    Ok(())
}

fn model(path: &str) -> Result<Model> {
    let remedy = || format!("{path} is not a file that `train` wrote");
    Model::parse(&fs_err::read_to_string(path)?).with_context(remedy)
}
