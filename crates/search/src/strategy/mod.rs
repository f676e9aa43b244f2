//! The strategies, each of which registers itself under its name.

mod best_first;
mod climbing;
mod exhaustive;
mod genetic;
mod nsga2;
mod tabu;

use std::collections::{HashMap, HashSet};
use std::fmt;

use regraft_core::{Error, Result};
use regraft_localise::Weighting;

use crate::evaluator::Evaluator;
use crate::options::{Options, Parameter};
use crate::step::SearchResult;
use crate::stream::Stream;
use crate::task::Task;

/// A way to search. Once it is registered, with `inventory::submit!(&Mine as &dyn Strategy)`,
/// matrices and commands know it by its name.
pub trait Strategy: Sync {
    /// In lower case, as `algorithms` and `--algorithm` take it.
    fn name(&self) -> &'static str;

    /// Its own settings.
    fn parameters(&self) -> &'static [Parameter] {
        &[]
    }

    /// Whether a setting cannot change its search, so that a matrix which varies that runs it once.
    /// The parameters of other strategies need not be named.
    fn ignores(&self, _setting: &str, _options: &Options) -> bool {
        false
    }

    /// The weights that it gets unless the user chooses others.
    #[doc(hidden)]
    fn weighting(&self) -> Weighting {
        Weighting::default()
    }

    /// Searches until the evaluator says that it is over, or nothing is left to try. To repeat
    /// exactly, it takes all its randomness from `stream`.
    fn search(
        &self,
        task: &Task,
        options: &Options,
        evaluator: &mut Evaluator,
        stream: &mut Stream,
    ) -> Result<SearchResult>;
}

impl fmt::Display for dyn Strategy {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl PartialEq for dyn Strategy {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl fmt::Debug for dyn Strategy {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

inventory::collect!(&'static dyn Strategy);

/// Every strategy, by name.
pub fn strategies() -> Vec<&'static dyn Strategy> {
    let mut all = Vec::from_iter(inventory::iter::<&dyn Strategy>().copied());
    all.sort_by_key(|it| it.name());
    all
}

/// The strategy with this name, in any letter case.
///
/// # Errors
///
/// If there is none.
pub fn strategy_named(name: &str) -> Result<&'static dyn Strategy> {
    let all = strategies();
    let named = all
        .iter()
        .find(|it| it.name().eq_ignore_ascii_case(name.trim()));
    named.copied().ok_or_else(|| {
        let names = Vec::from_iter(all.iter().map(|it| it.name())).join(", ");
        Error::Input(format!("`{name}` is no algorithm; use {names}"))
    })
}

/// Those of every strategy, once each.
pub fn parameters() -> Vec<&'static Parameter> {
    let mut all = Vec::from_iter(strategies().into_iter().flat_map(Strategy::parameters));
    all.sort_by_key(|it| it.name);
    all.dedup_by_key(|it| it.name);
    all
}

/// Refuses strategies that could be taken for each other, or whose parameters could, also for the
/// `reserved` names.
pub fn check_names(strategies: &[&dyn Strategy], reserved: &[&str]) -> Result<()> {
    let (mut names, mut declared) = (HashSet::new(), HashMap::new());
    for strategy in strategies {
        let name = strategy.name();
        if !names.insert(name) {
            return Err(Error::Input(format!(
                "two strategies are named `{name}`; rename one"
            )));
        }
        for Parameter {
            name: own,
            default,
            values,
            ..
        } in strategy.parameters()
        {
            let meaning = format!("{default} {values:?}");
            if reserved.contains(own) || *declared.entry(own).or_insert(meaning.clone()) != meaning
            {
                return Err(Error::Input(format!(
                    "`{name}` has a parameter `{own}`, and that name has another meaning already; rename it"
                )));
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::options::Values;

    struct Mine;

    impl Strategy for Mine {
        fn name(&self) -> &'static str {
            "mine"
        }

        fn parameters(&self) -> &'static [Parameter] {
            &[Parameter {
                name: "population",
                help: "",
                default: "100",
                values: Values::Count(2..=10_000),
            }]
        }

        fn search(
            &self,
            _: &Task,
            _: &Options,
            _: &mut Evaluator,
            _: &mut Stream,
        ) -> Result<SearchResult> {
            unreachable!("it is only named")
        }
    }

    #[test]
    fn a_name_has_one_meaning() {
        let refusal = |all: &[&dyn Strategy], reserved| {
            check_names(all, reserved).err().map(|it| it.to_string())
        };
        assert_eq!(refusal(&strategies(), &["budget"]), None);
        let genetic = strategy_named("genetic").unwrap();
        assert!(
            refusal(&[genetic, &Mine], &[])
                .unwrap()
                .contains("`population`")
        );
        assert!(refusal(&[&Mine], &["population"]).is_some());
        assert!(
            refusal(&[&Mine, &Mine], &[])
                .unwrap()
                .contains("two strategies")
        );
    }
}
