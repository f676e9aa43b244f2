//! What a table or a figure is made from.

use super::Analysis;
use super::compare::Comparison;
use super::effects::Effect;
use super::pool::Pool;

/// The analyses that all tables and figures of a report share.
pub(crate) struct Inputs<'a> {
    /// Whatever the style leaves out.
    pub(crate) stored: &'a Analysis<'a>,
    /// What the style shows.
    pub(crate) all: &'a Analysis<'a>,
    /// The same without the censuses and improvements.
    pub(crate) searches: &'a Analysis<'a>,
    /// Of the cells of `searches`.
    pub(crate) comparisons: &'a [Comparison<'a>],
    /// The rows of `searches`.
    pub(crate) pool: &'a Pool<'a>,
    /// Between those rows.
    pub(crate) effects: &'a [Effect<'a>],
}
