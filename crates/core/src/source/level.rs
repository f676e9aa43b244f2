//! The granularity of edits.

use serde::{Deserialize, Serialize};

use super::SourceFile;

/// What one modification point is.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase", try_from = "String")]
#[strum(serialize_all = "lowercase")]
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

    /// Statements if all the files are Python, and otherwise lines.
    #[doc(hidden)]
    pub fn usual_for(files: &[SourceFile]) -> Self {
        match files.iter().all(SourceFile::is_python) {
            true => Self::Statement,
            false => Self::Line,
        }
    }
}

crate::named!(Level, "level", "ast" => Statement);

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
