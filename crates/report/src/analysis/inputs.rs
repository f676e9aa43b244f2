//! What a table or a figure is made from.

use super::Analysis;
use super::compare::Comparison;

/// The analyses that all tables and figures of a report share.
pub(crate) struct Inputs<'a> {
    pub(crate) all: &'a Analysis<'a>,
    /// Without the censuses and improvements.
    pub(crate) searches: &'a Analysis<'a>,
    /// Of the cells of `searches`.
    pub(crate) comparisons: &'a [Comparison<'a>],
}
