//! The granularity of edits.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::SourceFile;
use crate::Error;

/// What one modification point is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", try_from = "String")]
#[non_exhaustive]
pub enum Level {
    /// A physical line, in any language.
    Line,
    /// A statement, with all that is nested in it.
    Statement,
    /// A statement again, but one that a search rewrites in part.
    Expression,
    /// The three together. A file that has no statements still has its lines.
    All,
}

impl Level {
    /// The single levels that make it up.
    pub fn parts(self) -> &'static [Self] {
        match self {
            Self::Line => &[Self::Line],
            Self::Statement => &[Self::Statement],
            Self::Expression => &[Self::Expression],
            Self::All => &[Self::Expression, Self::Statement, Self::Line],
        }
    }

    /// Statements, or lines if the language of any file has none.
    #[doc(hidden)]
    pub fn usual_for(files: &[SourceFile]) -> Self {
        match files.iter().all(|file| file.language().has_statements()) {
            true => Self::Statement,
            false => Self::Line,
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Line => "line",
            Self::Statement => "statement",
            Self::Expression => "expression",
            Self::All => "all",
        })
    }
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name.trim().to_ascii_lowercase().as_str() {
            "line" => Ok(Self::Line),
            "statement" | "ast" => Ok(Self::Statement),
            "expression" => Ok(Self::Expression),
            "all" => Ok(Self::All),
            _ => Err(Error::Input(format!(
                "unknown level `{name}`; use `line`, `statement`, `expression` or `all`"
            ))),
        }
    }
}

impl TryFrom<String> for Level {
    type Error = Error;

    fn try_from(name: String) -> Result<Self, Error> {
        name.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_in_any_case_and_written_in_one() {
        let levels: Vec<Level> = serde_json::from_str(r#"["LINE", "Statement", "AST"]"#).unwrap();
        assert_eq!(
            serde_json::to_string(&levels).unwrap(),
            r#"["line","statement","statement"]"#
        );
    }

    #[test]
    fn an_unknown_name_is_told_the_known_ones() {
        let error = "token".parse::<Level>().unwrap_err().to_string();
        assert_eq!(
            error,
            "unknown level `token`; use `line`, `statement`, `expression` or `all`"
        );
    }
}
