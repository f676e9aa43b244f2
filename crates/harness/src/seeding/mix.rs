//! The kinds of fault, and the share of each in a batch.

use std::collections::BTreeMap;
use std::str::FromStr;

use regraft_core::names::look_up;
use serde::Serialize;
use strum::{Display, VariantArray};

/// A way to break a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Display, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Operator {
    Delete,
    Insert,
    Replace,
    Move,
    Expression,
}

/// A positive weight for each operator that is used.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mix(BTreeMap<Operator, f64>);

impl Default for Mix {
    fn default() -> Self {
        Self(Operator::VARIANTS.iter().map(|&it| (it, 1.0)).collect())
    }
}

impl FromStr for Mix {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut weights = BTreeMap::new();
        for part in text.split(',').map(str::trim).filter(|it| !it.is_empty()) {
            let (name, weight) = part.split_once(['=', ':']).unwrap_or((part, "1"));
            let operator: Operator = look_up("operator", name, &[]).map_err(|it| it.to_string())?;
            let weight = (weight.trim().parse().ok())
                .filter(|weight| (0.0..=1e6).contains(weight))
                .ok_or(format!(
                    "the weight of {operator} must be a number from 0 to 1000000"
                ))?;
            if weights.insert(operator, weight).is_some() {
                return Err(format!("{operator} is named twice; remove one"));
            }
        }
        weights.retain(|_, weight| *weight > 0.0);
        match weights.is_empty() {
            true => Err("give some operator a weight above 0, as in delete=2,expression=1".into()),
            false => Ok(Self(weights)),
        }
    }
}

impl Mix {
    pub(super) fn operators(&self) -> impl Iterator<Item = Operator> {
        self.0.keys().copied()
    }

    /// The operators of the next faults, given the `counts` of those that can still yield any.
    /// Sainte-Laguë's rule keeps every beginning of the sequence close to the mix.
    pub(super) fn sequence(
        &self,
        mut counts: BTreeMap<Operator, usize>,
    ) -> impl Iterator<Item = Operator> {
        std::iter::from_fn(move || {
            let lag = |operator: &Operator, count: usize| (count as f64 + 0.5) / self.0[operator];
            let (&operator, count) =
                (counts.iter_mut()).min_by(|a, b| lag(a.0, *a.1).total_cmp(&lag(b.0, *b.1)))?;
            *count += 1;
            Some(operator)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Operator::*;
    use super::*;

    #[test]
    fn the_operator_that_lags_most_goes_next() {
        let mix: Mix = "Delete=3, move, insert=0".parse().unwrap();
        let next = |counts: &[(Operator, usize)]| {
            Vec::from_iter(mix.sequence(counts.iter().copied().collect()).take(4))
        };
        assert_eq!(Vec::from_iter(mix.operators()), [Delete, Move]);
        assert_eq!(
            next(&[(Delete, 0), (Move, 0)]),
            [Delete, Delete, Move, Delete]
        );
        assert_eq!(
            next(&[(Delete, 9), (Move, 1)]),
            [Move, Move, Delete, Delete]
        );
        assert_eq!(next(&[]), []);
    }

    #[test]
    fn a_bad_mix_is_told_why() {
        for (text, cause) in [
            ("swap", "unknown operator `swap`"),
            ("move=nan", "must be a number"),
            ("move,MOVE", "named twice"),
            ("move=0", "above 0"),
        ] {
            assert!(text.parse::<Mix>().unwrap_err().contains(cause), "{text}");
        }
    }
}
