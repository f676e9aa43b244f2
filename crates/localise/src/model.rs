//! Which lines a test covers, given those that it executes.

use std::ops::Range;

use regraft_core::coverage::{Coverage, FileLines, Location};
use serde::{Deserialize, Serialize};

/// When a line counts as covered. Lines executed at import count as executed by every test.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case", try_from = "String")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum CoverageModel {
    /// When it was executed.
    #[default]
    Executed,
    /// When coverage.py would not list it under "Missing": it neither begins an unexecuted
    /// statement nor lies between two consecutive ones. Blank lines and comments can be covered.
    /// This is the rule of the PyGGI paper.
    NotMissing,
}

regraft_core::named!(CoverageModel, "coverage model");

/// The lines whose execution makes one line covered.
pub(crate) enum Witnesses {
    /// Every test covers it.
    NotNeeded,
    /// A test covers it by executing either of these, which may be the same line.
    Either(Location, Location),
}

impl CoverageModel {
    pub(crate) fn witnesses(self, coverage: &Coverage, location: Location) -> Witnesses {
        let Location { file, line } = location;
        let lines = match (self, coverage.files.get(file)) {
            (Self::NotMissing, Some(lines)) => nearest_statements(lines, line),
            _ => Some([line, line]),
        };
        match lines.map(|lines| lines.map(|line| Location { file, line })) {
            Some([one, other])
                if !coverage.at_import.contains(one) && !coverage.at_import.contains(other) =>
            {
                Witnesses::Either(one, other)
            }
            _ => Witnesses::NotNeeded,
        }
    }

    /// For each line of a file, the lines that are covered by executing it.
    pub(crate) fn reach(self, file: Option<&FileLines>, length: u32) -> Vec<Range<u32>> {
        let (Self::NotMissing, Some(file)) = (self, file) else {
            return (0..=length).map(|line| line..line + 1).collect();
        };
        let mut reach = vec![0..0; length as usize + 1];
        for (position, &line) in file.statements.iter().enumerate() {
            let previous = file.statements[..position].last();
            let next = file.statements.get(position + 1);
            reach[line as usize] =
                previous.map_or(line, |line| line + 1)..next.copied().unwrap_or(line + 1);
        }
        reach
    }
}

/// The statement that begins on `line`, twice, or those on both sides of it.
fn nearest_statements(file: &FileLines, line: u32) -> Option<[u32; 2]> {
    match file.statements.binary_search(&line) {
        Ok(_) => Some([line, line]),
        Err(next) => Some([
            *file.statements[..next].last()?,
            *file.statements.get(next)?,
        ]),
    }
}
