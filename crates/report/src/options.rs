//! What a report is made from, besides the records.

use crate::labels::Label;
use crate::style::Style;

/// What a report may hold.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// Whether to show patches as diffs. Without it they are edit lists alone, so the report can
    /// be published with none of the subject's text.
    pub quote_source: bool,
    pub style: Style,
    pub labels: Vec<Label>,
    /// For results from several folders: how they were joined, and what differs between them.
    pub differences: Vec<String>,
}
