//! What each table holds.
//!
//! To add a table, write a function from [`Inputs`] to a [`Table`] in a new module here, and submit
//! a [`TableSpec`] beside it. Its files under `tables/` and its place on the page follow from that.

pub(crate) mod audit;
pub(crate) mod cells;
pub(crate) mod census;
pub(crate) mod differences;
mod effects;
mod faults;
pub(crate) mod findings;
mod groups;
mod paper;
mod prelude;
pub(crate) mod ranking;
pub(crate) mod records;
mod repairs;
mod statuses;

use strum::{Display, VariantArray};

use crate::analysis::Inputs;
use crate::record::CellKey;
use crate::table::Table;

/// The sections of the page, in its order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Display, VariantArray)]
pub(crate) enum Section {
    Ranking,
    #[strum(to_string = "All faults")]
    Pooled,
    Improvement,
    Groups,
    #[strum(to_string = "Single faults")]
    Results,
    Differences,
    Census,
    Localisation,
    Search,
    Ablation,
    Audit,
}

/// A table that a report has if it has rows.
pub(crate) struct TableSpec {
    /// The stem of its files.
    pub(crate) name: &'static str,
    pub(crate) section: Section,
    /// Its place in the section, lowest first.
    order: u32,
    pub(crate) build: fn(&Inputs) -> Table,
    /// Whether a matrix of these cells can give it rows. If not, a file of its name is in no
    /// report's way.
    pub(crate) is_possible: fn(&[&CellKey]) -> bool,
    /// Whether it has rows for each fault, and so is made only if those are few or it is asked for.
    pub(crate) is_by_fault: bool,
}

inventory::collect!(TableSpec);

impl TableSpec {
    const fn new(
        name: &'static str,
        section: Section,
        order: u32,
        build: fn(&Inputs) -> Table,
    ) -> Self {
        Self {
            name,
            section,
            order,
            build,
            is_possible: |_| true,
            is_by_fault: false,
        }
    }

    const fn by_fault(self) -> Self {
        Self {
            is_by_fault: true,
            ..self
        }
    }

    const fn only_if(self, is_possible: fn(&[&CellKey]) -> bool) -> Self {
        Self {
            is_possible,
            ..self
        }
    }

    /// In the order of the page.
    pub(crate) fn all() -> Vec<&'static Self> {
        let mut all = Vec::from_iter(inventory::iter::<Self>);
        all.sort_by_key(|it| (it.section, it.order, it.name));
        all
    }
}

/// A key does not tell what its row runs, so only the built-in name is foreseen.
pub(crate) fn has_census(cells: &[&CellKey]) -> bool {
    cells.iter().any(|cell| cell.algorithm == "exhaustive")
}

pub(crate) fn has_fronts(cells: &[&CellKey]) -> bool {
    cells.iter().any(|cell| cell.algorithm == "nsga2")
}

fn has_several_faults(cells: &[&CellKey]) -> bool {
    cells.iter().any(|cell| cell.fault != cells[0].fault)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::TableSpec;

    #[test]
    fn no_two_tables_share_a_name_or_a_place() {
        let all = TableSpec::all();
        let names = HashSet::<_>::from_iter(all.iter().map(|it| it.name));
        let places = HashSet::<_>::from_iter(all.iter().map(|it| (it.section as u8, it.order)));
        assert_eq!([names.len(), places.len()], [all.len(); 2]);
    }
}
