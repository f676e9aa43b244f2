//! Splitting a plan between machines.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Every `count`-th trial of a plan, so that each shard gets its share of the slow faults.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Shard {
    pub(super) index: usize,
    pub(super) count: usize,
}

impl Shard {
    /// Whether it has the trial at this position, from 0, of the whole plan: cell by cell, and
    /// seed by seed within a cell.
    pub(crate) fn holds(self, trial_index: usize) -> bool {
        trial_index % self.count == self.index
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |part: &str| part.trim().parse().ok();
        text.split_once('/')
            .and_then(|(index, count)| {
                Some(Self {
                    index: number(index)?,
                    count: number(count)?,
                })
            })
            .filter(|shard| shard.index < shard.count)
            .ok_or_else(|| "a shard is K/N, where K counts from 0 to N - 1, as in 0/4".into())
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_trial_is_in_exactly_one_shard() {
        let shards = ["0/3", "1/3", "2/3"].map(|text| text.parse::<Shard>().unwrap());
        assert!((0..20).all(|trial| shards.iter().filter(|shard| shard.holds(trial)).count() == 1));
    }

    #[test]
    fn a_shard_outside_its_count_is_refused() {
        for text in ["3/3", "0/0", "-1/3", "1", "a/b"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
