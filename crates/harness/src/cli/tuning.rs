//! The options that tune a search. A matrix has a setting for each.

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use regraft_search::{Parameters, Timing};
use strum::VariantNames;

/// Reads one of an enum's names, which `--help` then lists.
pub(super) fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + std::str::FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse::<T>())
}

#[derive(clap::Args)]
#[command(next_help_heading = "Parameters of --algorithm")]
pub(super) struct ParameterArgs {
    /// The neighbours of which best_improvement takes the best
    #[arg(long, value_name = "N", default_value_t = Parameters::default().neighbours)]
    neighbours: usize,
    /// The patches in each generation of genetic and nsga2
    #[arg(long, value_name = "N", default_value_t = Parameters::default().population)]
    population: usize,
    /// The patches that compete to be a parent
    #[arg(long, value_name = "N", default_value_t = Parameters::default().tournament)]
    tournament: usize,
    /// The chance that a child has two parents
    #[arg(long, value_name = "P", default_value_t = Parameters::default().crossover)]
    crossover: f64,
    /// The chance that such a child is also mutated
    #[arg(long, value_name = "P", default_value_t = Parameters::default().mutation)]
    mutation: f64,
}

impl ParameterArgs {
    pub(super) fn read(&self) -> Result<Parameters> {
        let mut it = Parameters::default();
        (it.neighbours, it.population) = (self.neighbours, self.population);
        (it.tournament, it.crossover, it.mutation) =
            (self.tournament, self.crossover, self.mutation);
        it.check()?;
        Ok(it)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Timing")]
pub(super) struct TimingArgs {
    /// Runs of a timed candidate that are thrown away
    #[arg(long, value_name = "N", default_value_t = Timing::default().warmup)]
    warmup: usize,
    /// Runs whose median is its value in the search
    #[arg(long, value_name = "N", default_value_t = Timing::default().repeats)]
    repeats: usize,
    /// Pairs of new runs on which a gain is claimed
    #[arg(long, value_name = "N", default_value_t = Timing::default().rounds)]
    rounds: usize,
    /// The least share of time or memory that counts as a gain
    #[arg(long, value_name = "SHARE", default_value_t = Timing::default().min_gain)]
    min_gain: f64,
}

impl TimingArgs {
    pub(super) fn read(&self) -> Result<Timing> {
        let mut it = Timing::default();
        (it.warmup, it.repeats) = (self.warmup, self.repeats);
        (it.rounds, it.min_gain) = (self.rounds, self.min_gain);
        it.check()?;
        Ok(it)
    }
}
