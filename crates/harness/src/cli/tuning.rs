//! The options that tune a search. A matrix has a setting for each.

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use regraft_search::{Options, Strategy, Timing, Values, parameters, strategies, strategy_named};
use strum::VariantNames;

/// Reads one of an enum's names, which `--help` then lists.
pub(super) fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + std::str::FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse::<T>())
}

/// Reads a strategy's name.
pub(super) fn strategy() -> impl TypedValueParser<Value = &'static dyn Strategy> {
    PossibleValuesParser::new(strategies().into_iter().map(Strategy::name))
        .try_map(|name| strategy_named(&name))
}

/// A flag for each parameter that a strategy declares.
pub(super) struct OptionArgs(pub(super) Options);

impl clap::Args for OptionArgs {
    fn augment_args(command: clap::Command) -> clap::Command {
        command.args(parameters().into_iter().map(|parameter| {
            let check = |text: &str| {
                Options::default()
                    .set(parameter, text)
                    .map(|()| text.to_owned())
            };
            clap::Arg::new(parameter.name)
                .long(parameter.name)
                .value_name(match parameter.values {
                    Values::Count(_) => "N",
                    Values::Name(_) => "NAME",
                    _ => "X",
                })
                .value_parser(check)
                .default_value(parameter.default)
                .help(parameter.help)
                .help_heading("Parameters of --algorithm")
        }))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for OptionArgs {
    fn from_arg_matches(matches: &clap::ArgMatches) -> Result<Self, clap::Error> {
        let mut args = Self(Options::default());
        args.update_from_arg_matches(matches).map(|()| args)
    }

    fn update_from_arg_matches(&mut self, matches: &clap::ArgMatches) -> Result<(), clap::Error> {
        for parameter in parameters() {
            if let Some(text) = matches.get_one::<String>(parameter.name)
                && text != parameter.default
            {
                let set = self.0.set(parameter, text);
                set.map_err(|error| clap::Error::raw(clap::error::ErrorKind::InvalidValue, error))?;
            }
        }
        Ok(())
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
