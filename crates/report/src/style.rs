//! What the author wants shown, and how.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use crate::error::Error;

/// The keys of a matrix's `report`, or of a style file. An empty list of faults or rows means all.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Style {
    pub title: Option<String>,
    /// In the order to show them.
    pub faults: Vec<Selector>,
    /// In the order to show them.
    pub rows: Vec<Selector>,
    /// Faults or rows.
    pub leave_out: Vec<Selector>,
    /// What to call a row, level, algorithm, value of an axis, project or fault.
    pub names: Vec<(Selector, String)>,
    /// Those that the pooled tables count.
    pub criteria: Vec<Criterion>,
    /// Those that the pooled tables and figures show.
    pub costs: Vec<Cost>,
    /// What a success is, in the ranking and the other pooled views.
    pub rank_by: Criterion,
    /// The row that each other row is compared with.
    pub baseline: Option<Selector>,
    /// Further pairs of rows. With neither, all pairs are compared.
    pub compare: Vec<[Selector; 2]>,
    /// The only tables to make.
    pub tables: Option<Vec<Selector>>,
    /// The only figures to make.
    pub figures: Option<Vec<Selector>>,
    /// Whether to make what has a row for each fault. By default it is made if they are few.
    pub single_faults: Option<bool>,
    /// Whether figures and tables span both columns of a paper.
    pub two_columns: bool,
    /// Of a figure, in inches.
    pub width: Option<f64>,
    pub font: Font,
    /// In points.
    pub font_size: f64,
    pub greyscale: bool,
    /// Whether evaluations and time have linear axes, and not logarithmic ones.
    pub linear: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            title: None,
            faults: Vec::new(),
            rows: Vec::new(),
            leave_out: Vec::new(),
            names: Vec::new(),
            criteria: Criterion::VARIANTS.to_vec(),
            costs: Cost::VARIANTS.to_vec(),
            rank_by: Criterion::Plausible,
            baseline: None,
            compare: Vec::new(),
            tables: None,
            figures: None,
            single_faults: None,
            two_columns: false,
            width: None,
            font: Font::Sans,
            font_size: 6.5,
            greyscale: false,
            linear: false,
        }
    }
}

impl Style {
    /// The author's name for something, if there is one.
    pub(crate) fn renamed(&self, name: &str) -> Option<&str> {
        let found = self.names.iter().find(|(of, _)| of.text == name);
        found.map(|(_, shown)| shown.as_str())
    }

    pub(crate) fn name<'a>(&'a self, name: &'a str) -> &'a str {
        self.renamed(name).unwrap_or(name)
    }

    /// What to call a level, an algorithm or the value of an axis.
    pub(crate) fn value_name<'a>(&'a self, dimension: &str, value: &'a str) -> &'a str {
        match dimension {
            "level" | "algorithm" => self.name(value),
            _ if self.names.is_empty() => value,
            axis => self.renamed(&format!("{axis}={value}")).unwrap_or(value),
        }
    }

    pub(crate) fn compares_all(&self) -> bool {
        self.baseline.is_none() && self.compare.is_empty()
    }
}

/// A name or a glob that the author wrote.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Selector {
    pub text: String,
    /// What starts a message about it, as in `style.yaml:3: `.
    #[serde(skip)]
    pub place: String,
}

impl Selector {
    pub(crate) fn matches(&self, name: &str) -> bool {
        is_match(&self.text, name)
    }

    /// Whether each of its parts, between commas, matches one of `names`.
    pub(crate) fn matches_parts(&self, names: &[String]) -> bool {
        let is_found = |part: &str| names.iter().any(|name| is_match(part.trim(), name));
        is_found(&self.text) || self.text.split(',').all(is_found)
    }

    /// An error that ends with some of the names that it could have been.
    pub(crate) fn error(&self, problem: &str, names: &[String]) -> Error {
        const SHOWN: usize = 30;
        let mut listed = Vec::from_iter(names.iter().take(SHOWN).map(|it| format!("`{it}`")));
        listed.extend((names.len() > SHOWN).then(|| "…".to_owned()));
        let Self { text, place } = self;
        Error::Style(format!(
            "{place}`{text}` {problem}; choose from {}",
            listed.join(", ")
        ))
    }
}

fn is_match(pattern: &str, name: &str) -> bool {
    pattern == name
        || pattern.contains(['*', '?', '['])
            && glob::Pattern::new(pattern).is_ok_and(|it| it.matches(name))
}

/// What a patch must do for its run to count.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Criterion {
    /// Pass the tests that the search saw.
    Plausible,
    /// Also pass the held-out tests.
    HeldOut,
    /// Give the syntax tree of the known fix.
    SameTree,
    /// Be labelled correct or, without a label, give that tree.
    Correct,
}

impl Criterion {
    pub(crate) fn heading(self) -> &'static str {
        match self {
            Self::Plausible => "plausible",
            Self::HeldOut => "held-out",
            Self::SameTree => "same tree",
            Self::Correct => "correct",
        }
    }

    /// What a successful run gives.
    pub(crate) fn patch(self) -> &'static str {
        match self {
            Self::Plausible => "a plausible patch",
            Self::HeldOut => "a patch that passes the held-out tests",
            Self::SameTree => "a patch with the same tree as the fix",
            Self::Correct => "a correct patch",
        }
    }
}

/// What a run spends.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Cost {
    Evaluations,
    Time,
}

/// The font of the figures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Font {
    Sans,
    Condensed,
    Serif,
    /// A TrueType or OpenType file. No store keeps it, as its licence may forbid that.
    #[serde(skip)]
    File(Selector, Vec<u8>),
}
