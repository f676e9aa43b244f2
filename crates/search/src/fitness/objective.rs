//! The built-in kinds of fitness.

use std::fmt::{self, Display};
use std::str::FromStr;

use regraft_core::{Error, Result};

use super::{Basis, Candidate, Fitness};

/// A built-in fitness.
///
/// ```
/// use regraft_search::Objective;
///
/// assert_eq!("Time".parse::<Objective>()?, Objective::Time);
/// assert_eq!("exact:-score".parse::<Objective>()?, Objective::Exact("-score".into()));
/// # Ok::<(), regraft_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Objective {
    /// `time`: the seconds that the tests take.
    Time,
    /// `memory`: the most bytes that the tests hold at once.
    Memory,
    /// `size`: the bytes of the targets, white space aside.
    Size,
    /// `edits`: the length of the patch.
    Edits,
    /// `value:NAME`: a number that the tests print, which is measured as a time is.
    /// A minus sign before the name negates it, so that it is maximised.
    Value(String),
    /// `exact:NAME`: as [`Self::Value`], for a number that is the same in every run.
    Exact(String),
}

impl Fitness for Objective {
    fn name(&self) -> String {
        self.to_string()
    }

    fn basis(&self) -> Basis {
        match self {
            Self::Time | Self::Value(_) => Basis::Timed,
            Self::Memory => Basis::Memory,
            Self::Size | Self::Edits => Basis::Text,
            Self::Exact(_) => Basis::Run,
        }
    }

    fn measure(&self, candidate: &Candidate) -> Result<Option<f64>> {
        let outcome = candidate.outcome;
        let printed = |name: &str| outcome?.values.get(name).copied();
        Ok(match self {
            Self::Time => outcome.map(|it| it.seconds),
            Self::Memory => outcome.and_then(|it| Some(it.peak_memory? as f64)),
            Self::Size => Some(size(candidate) as f64),
            Self::Edits => Some(candidate.patch.len() as f64),
            Self::Value(name) | Self::Exact(name) => match name.strip_prefix('-') {
                Some(name) => printed(name).map(|value| 0.0 - value),
                None => printed(name),
            },
        })
    }
}

/// Indentation and the blank lines that deletions leave do not count.
fn size(candidate: &Candidate) -> usize {
    let files = candidate.program.files().iter();
    let mut texts = Vec::from_iter(files.map(|file| &file.bytes));
    for (file, bytes) in candidate.variant.changed() {
        texts[*file] = bytes;
    }
    let bytes = texts.into_iter().flatten();
    bytes.filter(|byte| !byte.is_ascii_whitespace()).count()
}

impl Display for Objective {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Time => f.write_str("time"),
            Self::Memory => f.write_str("memory"),
            Self::Size => f.write_str("size"),
            Self::Edits => f.write_str("edits"),
            Self::Value(name) => write!(f, "value:{name}"),
            Self::Exact(name) => write!(f, "exact:{name}"),
        }
    }
}

impl FromStr for Objective {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (kind, name) = text.split_once(':').unwrap_or((text, ""));
        let name = name.trim();
        match (&*kind.trim().to_lowercase(), name.trim_start_matches('-')) {
            ("time", "") => Ok(Self::Time),
            ("memory", "") => Ok(Self::Memory),
            ("size", "") => Ok(Self::Size),
            ("edits", "") => Ok(Self::Edits),
            ("value", bare) if !bare.is_empty() => Ok(Self::Value(name.into())),
            ("exact", bare) if !bare.is_empty() => Ok(Self::Exact(name.into())),
            _ => Err(Error::Input(format!(
                "`{text}` is no fitness; use time, memory, size or edits, or value:NAME or \
                 exact:NAME for a number that the tests print"
            ))),
        }
    }
}
